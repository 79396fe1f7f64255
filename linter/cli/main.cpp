#include <iostream>

#include "cli/cli.h"
#include "source/platform.h"

int main(int argc, char** argv) {
    using namespace loadlint;
    Console console{std::cin, std::cout, std::cerr, platform::is_terminal(stdout), platform::is_terminal(stderr)};
    return static_cast<int>(run_cli({argv + 1, argv + argc}, console));
}
