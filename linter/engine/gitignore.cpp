#include "engine/gitignore.h"

#include "source/glob.h"
#include "source/paths.h"
#include "source/text.h"

namespace loadlint {

void IgnorePatterns::add_file(std::string_view folder, std::string_view content) {
    for (std::string_view line : split(content, '\n')) {
        while (!line.empty() && is_blank(line.back()) && !line.ends_with("\\ ")) line.remove_suffix(1);
        if (line.empty() || line.starts_with('#')) continue;

        Pattern pattern{
            .folder_length = folder.size(), .is_negated = line.starts_with('!'), .is_for_folders = line.ends_with('/')};
        if (pattern.is_negated) line.remove_prefix(1);
        if (pattern.is_for_folders) line.remove_suffix(1);
        pattern.is_anchored = contains(line, "/");
        pattern.glob = line.starts_with('/') ? line.substr(1) : line;
        patterns_.push_back(std::move(pattern));
    }
}

bool IgnorePatterns::ignores(std::string_view path, bool is_folder) const {
    const std::string_view name = base_name(path);
    for (auto pattern = patterns_.rbegin(); pattern != patterns_.rend(); ++pattern) {
        if (pattern->is_for_folders && !is_folder) continue;
        if (glob_matches(pattern->glob, pattern->is_anchored ? path.substr(pattern->folder_length) : name)) {
            return !pattern->is_negated;
        }
    }
    return false;
}

}  // namespace loadlint
