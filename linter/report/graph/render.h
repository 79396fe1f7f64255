#pragma once

#include <string>

#include "analysis/drawing/drawing.h"

/// A drawing as the source text of a picture. Users' names stay inert text in both.
namespace loadlint {

std::string render_mermaid(const Drawing& drawing);
std::string render_dot(const Drawing& drawing);

}  // namespace loadlint
