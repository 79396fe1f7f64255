#include "lsp/inbox.h"

#include "lsp/framing.h"
#include "source/input_limits.h"
#include "source/unicode.h"

namespace loadlint::lsp {
namespace {

Message message_of(const Frame& frame) {
    if (!frame.error.empty()) return {{}, RequestError(ErrorCode::parse_error, frame.error)};
    bool is_too_deep = false;
    const auto watch_depth = [&](int depth, Value::parse_event_t /*event*/, Value& /*value*/) {
        is_too_deep = is_too_deep || static_cast<std::size_t>(depth) > limits::nesting;
        return !is_too_deep;
    };
    // Some editors send a file's stray bytes as they are.
    Value content = Value::parse(valid_utf8(frame.body), watch_depth, /*allow_exceptions=*/false);
    if (is_too_deep || content.is_discarded())
        return {{}, RequestError(ErrorCode::parse_error, "the message is no valid JSON")};
    if (!content.is_object()) return {{}, RequestError(ErrorCode::invalid_request, "the message is no JSON object")};
    return {std::move(content)};
}

bool has_method(const Message& message, std::string_view method) {
    return message.content.contains("method") && message.content["method"] == method;
}

}  // namespace

Inbox::Inbox(std::istream& in) : reader_([this, &in] { read_all(in); }) {}

void Inbox::read_all(std::istream& in) {
    for (bool is_last = false; !is_last; changed_.notify_one()) {
        const std::optional<Frame> frame = read_frame(in);
        Message message = frame ? message_of(*frame) : Message{};
        const std::scoped_lock lock(mutex_);
        is_closed_ = is_last = !frame || has_method(message, "exit");
        if (!has_method(message, "$/cancelRequest")) {
            if (frame) waiting_.push_back(std::move(message));
            continue;
        }
        const Value::json_pointer id("/params/id");
        for (Message& earlier : waiting_) {
            if (message.content.contains(id) && earlier.content.contains("id") &&
                earlier.content["id"] == message.content[id]) {
                earlier.error = RequestError(ErrorCode::cancelled, "the request was cancelled");
            }
        }
    }
}

bool Inbox::has_message(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [&] { return is_closed_ || !waiting_.empty(); });
    return !waiting_.empty();
}

std::optional<Message> Inbox::take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closed_ || !waiting_.empty(); });
    if (waiting_.empty()) return std::nullopt;
    Message message = std::move(waiting_.front());
    waiting_.pop_front();
    return message;
}

}  // namespace loadlint::lsp
