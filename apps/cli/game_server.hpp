#pragma once

#include <list>
#include <thread>

#include "host/local_services.hpp"
#include "link/channel.hpp"

namespace gloam::cli {

/// Does for the layer, outside the game, all that parses images, compiles or writes files.
class GameServer {
public:
    /// `look` is what --look named, if anything.
    explicit GameServer(std::string look);
    ~GameServer();

    std::string socket_path() const { return listener_.path(); }
    bool has_seen_a_game() const { return games_seen_ > 0; }
    bool has_a_game() const { return games_seen_ > games_gone_; }

private:
    void accept_games();
    void serve(const link::Channel& channel);

    std::string look_;
    LocalServices services_;
    link::Listener listener_;
    std::atomic<int> games_seen_ = 0;
    std::atomic<int> games_gone_ = 0;
    std::list<link::Channel> channels_;
    std::list<std::jthread> threads_;
    /// The first look may come from the cache, and then the first edit would wait for this.
    std::jthread warming_up_{warm_up_glsl_compiler};
    std::jthread acceptor_;
};

}  // namespace gloam::cli
