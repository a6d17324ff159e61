#include "cli/command_line.hpp"
#include "native.hpp"

#include <iostream>
#include <vector>

int main(int argc, char** argv) {
  return cli::run("sightline_native", [&] {
    const std::vector<std::string> words(argv, argv + argc);
    if (argc == 2 && words[1] == "answers") {
      std::cout << native::answers();
    } else if (argc == 4 && words[1] == "measure") {
      std::cout << native::measure(words[2], std::stod(words[3]));
    } else {
      throw std::runtime_error("usage: sightline_native answers | measure LEVEL SECONDS");
    }
    return 0;
  });
}
