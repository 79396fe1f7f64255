#include <algorithm>

#include "source/platform.h"
#include "source/text.h"
#include "source/windows/win32.h"

namespace loadlint::platform {
namespace {

/// Windows itself would first look into the working folder, and so run a git.exe that the checked project brings.
std::optional<std::filesystem::path> find_on_path(const std::string& name) {
    std::string folders = narrowed(path_in_variable("PATH").native());
    std::erase(folders, '"');
    for (const std::string_view folder : split(folders, ';')) {
        const std::filesystem::path program = std::filesystem::path(folder) / (name + ".exe");
        if (program.is_absolute() && stamp_of(program)) return program;
    }
    return std::nullopt;
}

/// A program splits its own command line. Backslashes are special there only before a quote.
std::wstring command_line_of(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& argument : command) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char c : argument) {
            if (c == '"') line.append(backslashes + 1, '\\');
            backslashes = c == '\\' ? backslashes + 1 : 0;
            line += c;
        }
        line.append(backslashes, '\\') += '"';
    }
    return widened(line);
}

/// A child inherits it, and it vanishes when it is closed.
Handle temporary_file() {
    const std::wstring folder = filled_by([](wchar_t* text, DWORD room) { return GetTempPathW(room, text); });
    wchar_t name[MAX_PATH];
    if (GetTempFileNameW(folder.c_str(), L"ll", 0, name) == 0) return owned(nullptr);
    SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return owned(CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, &inherited,
                             CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

bool rewind_file(const Handle& file) {
    return SetFilePointerEx(file.get(), {}, nullptr, FILE_BEGIN) != 0;
}

std::string content_of(const Handle& file) {
    std::string bytes;
    char block[1U << 16U];
    rewind_file(file);
    for (DWORD count = 0; ReadFile(file.get(), block, sizeof block, &count, nullptr) != 0 && count > 0;)
        bytes.append(block, count);
    return bytes;
}

}  // namespace

ProgramResult run_program(const std::vector<std::string>& command, std::string_view input) {
    const std::optional<std::filesystem::path> program = find_on_path(command.front());
    if (!program) return {std::make_error_code(std::errc::no_such_file_or_directory)};

    // With files in place of pipes, neither side can wait for the other for ever.
    const Handle in = temporary_file();
    const Handle out = temporary_file();
    const Handle err = temporary_file();
    DWORD written = 0;
    if (!in || !out || !err ||
        (!input.empty() &&
         WriteFile(in.get(), input.data(), static_cast<DWORD>(input.size()), &written, nullptr) == 0) ||
        !rewind_file(in)) {
        return {last_windows_error()};
    }

    STARTUPINFOW streams{.cb = sizeof streams,
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = in.get(),
                         .hStdOutput = out.get(),
                         .hStdError = err.get()};
    // Under an editor there is no console, and the child would open a window for one.
    const DWORD flags = GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0;
    PROCESS_INFORMATION child{};
    if (CreateProcessW(program->c_str(), command_line_of(command).data(), nullptr, nullptr, TRUE, flags, nullptr,
                       nullptr, &streams, &child) == 0) {
        return {last_windows_error()};
    }
    const Handle process = owned(child.hProcess);
    const Handle thread = owned(child.hThread);
    WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 0;
    const bool has_ended = GetExitCodeProcess(process.get(), &status) != 0;
    // A crash gives a code with the highest bit set.
    return {{}, has_ended ? std::max(static_cast<int>(status), -1) : -1, content_of(out), content_of(err)};
}

}  // namespace loadlint::platform
