#include "holmgang/built_ins.hpp"
#include "holmgang/cli.hpp"

int main(int argc, char** argv) { return holmgang::run_cli(holmgang::built_ins(), argc, argv); }
