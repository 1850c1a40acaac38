#pragma once

#include <csignal>
#include <initializer_list>

namespace gloam::cli {

/// Holds requests to stop back until it ends, so that files can be saved or removed first. Threads inherit that.
class HeldSignals {
public:
    HeldSignals() {
        sigemptyset(&held_);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            struct sigaction action{};
            sigaction(signal, nullptr, &action);
            if (action.sa_handler != SIG_IGN) sigaddset(&held_, signal);
        }
        pthread_sigmask(SIG_BLOCK, &held_, &original_);
    }
    ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &original_, nullptr); }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;

    bool any_came() const {
        sigset_t pending;
        sigpending(&pending);
        sigandset(&pending, &pending, &held_);
        return sigisemptyset(&pending) == 0;
    }

private:
    sigset_t held_{};
    sigset_t original_{};
};

}  // namespace gloam::cli
