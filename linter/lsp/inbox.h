#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <iosfwd>
#include <mutex>
#include <thread>

#include "lsp/protocol.h"

namespace loadlint::lsp {

struct Message {
    Value content;
    /// Set if it is no JSON, or was cancelled before its turn.
    std::optional<RequestError> error;
};

/// Reads messages on a thread of its own, so that the server can see what is waiting: it skips work that a later edit
/// makes pointless, and requests that are cancelled. The thread ends with `exit` or with the stream.
class Inbox {
public:
    explicit Inbox(std::istream& in);
    ~Inbox() { reader_.join(); }
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;

    /// Whether a message arrives within `patience`.
    bool has_message(std::chrono::milliseconds patience = {});
    /// Waits for one. Nothing once the last has been taken.
    std::optional<Message> take();

private:
    void read_all(std::istream& in);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Message> waiting_;
    bool is_closed_ = false;
    std::thread reader_;
};

}  // namespace loadlint::lsp
