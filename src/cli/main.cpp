#include <cstdio>

#include "holmgang/built_ins.hpp"
#include "holmgang/cli.hpp"
#include "holmgang/core/text.hpp"
#include "hosting/plug_ins.hpp"
#include "hosting/programs/environment.hpp"

int main(int argc, char** argv) {
  using namespace holmgang;
  Registry registry = built_ins();
  for (const std::string& warning :
       add_installed_games(registry, own_executable().parent_path().parent_path()))
    std::fprintf(stderr, "warning: %s\n", printable(warning).c_str());
  return run_cli(registry, argc, argv);
}
