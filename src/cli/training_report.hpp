#pragma once

#include <string>

#include "lab/training/training.hpp"

namespace holmgang::cli {

struct TrainingReport {
  const lab::TrainingSpec& spec;
  const Learned& learned;
  const lab::TestScores& scores;
  std::string file;
  bool on_one_map = false;  ///< From a file, so that the test is on the map of the training.
};

Value training_json(const TrainingReport& report);
void print_training(const TrainingReport& report);

}  // namespace holmgang::cli
