#include "cli/check/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace loadlint {

ProgressBar::ProgressBar(std::ostream& terminal, std::chrono::milliseconds delay)
    : painter_([this, &terminal, delay, stop = stop_.get_future()] {
          constexpr std::chrono::milliseconds frame(100);
          std::size_t width = 0;
          for (auto wait = delay; stop.wait_for(wait) == std::future_status::timeout; wait = frame) {
              const std::string text = line();
              width = std::max(width, text.size());
              terminal << fmt::format("\r{:<{}}", text, width) << std::flush;
          }
          if (width > 0) terminal << fmt::format("\r{:<{}}\r", "", width) << std::flush;
      }) {}

ProgressBar::~ProgressBar() {
    stop_.set_value();
    painter_.join();
}

std::string ProgressBar::line() const {
    constexpr std::size_t width = 30;
    const std::size_t total = total_;
    const std::size_t done = std::min<std::size_t>(done_, total);
    if (total == 0) return "Reading files";
    return fmt::format("{} [{:<{}}] {}/{} files", done < total ? "Checking" : "Linking ",
                       std::string(width * done / total, '='), width, done, total);
}

}  // namespace loadlint
