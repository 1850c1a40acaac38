#include "game_server.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <set>

#include "base/file.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/user_folders.hpp"
#include "common.hpp"
#include "effects/catalog.hpp"
#include "host/look_file.hpp"
#include "host/own_inputs.hpp"
#include "link/protocol.hpp"
#include "look/look_text.hpp"

namespace gloam::cli {
namespace {
namespace fs = std::filesystem;
using link::Message;

fs::path config_folder() {
    return user_folder("XDG_CONFIG_HOME", ".config");
}

void write_with_folder(const fs::path& path, std::string_view text) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    write_file(path, text);
}

std::string file_stamp(const fs::path& path) {
    std::error_code ignored;
    return fmt::format("{} {};", fs::last_write_time(path, ignored).time_since_epoch().count(),
                       fs::file_size(path, ignored));
}

/// The requests of one game.
class Conversation {
public:
    Conversation(const std::string& look, LocalServices& services) : requested_look_(look), services_(services) {
        // It is watched before it is read, so that mending or making the file brings a broken look back.
        catalog_.read = [this](const fs::path& path) { return read_text(*watched_.insert(path).first); };
    }

    Message answer(const Message& asked) {
        namespace request = link::request;
        const std::string& name = asked[0];
        if (name == request::stamp) return {stamp(asked.at(1))};
        if (name == request::hello) return hello(asked.at(1), asked.at(2));
        if (name == request::look) return look(asked.at(1));
        if (name == request::read_effect) return {catalog_.read(asked.at(1))};
        if (name == request::list_looks) return list_looks(asked.at(1));
        if (name == request::save_look) return {save_look(asked.at(1), asked.at(2), asked.at(3))};
        if (name == request::screenshot) return {screenshot(asked)};
        if (name == request::fetch) return {services_.fetch(asked.at(1))};
        if (name == request::compile) {
            const std::vector<std::uint32_t> spirv = services_.compile(asked.at(1));
            return {link::to_text(std::as_bytes(std::span(spirv)))};
        }
        if (name == request::load_image) {
            const Image image = services_.load_image(asked.at(1));
            return {link::to_text({image.size(), image.format()}), link::to_text(image.bytes())};
        }
        if (name == request::load_lut) {
            luts_.try_emplace(asked.at(1), file_stamp(asked.at(1)));
            const Lut lut = services_.load_lut(asked.at(1));
            return {link::to_text(lut.curves), link::to_text(lut.cube)};
        }
        if (name == request::store) services_.store(asked.at(1), asked.at(2));
        if (name == request::save_settings) write_with_folder(settings_path(game_), asked.at(1));
        return {};
    }

private:
    static fs::path settings_path(const std::string& game) { return config_folder() / "games" / (game + ".toml"); }

    Message hello(const std::string& version, const std::string& game) {
        if (version != GLOAM_VERSION) fail("the layer is version {}, and gloam is {}", version, GLOAM_VERSION);
        game_ = file_name_part(game);
        for (const fs::path& path : {settings_path(game_), settings_path("default")}) {
            if (fs::exists(path)) return {read_text(path), path.string(), requested_look_};
        }
        return {"format = 1\n", settings_path(game_).string(), requested_look_};
    }

    Message look(const std::string& name) {
        watched_.clear();
        const LoadedLook loaded = load_look(name, catalog_);
        watched_.insert_range(files_of(loaded.look));
        // Refused here, the last good look stays even if the game must compile it again, as after a resize.
        std::ranges::for_each(loaded.look.effects, require_compiles);
        Message reply = {loaded.toml, loaded.origin.string()};
        reply.insert(reply.end(), loaded.notes.begin(), loaded.notes.end());
        return reply;
    }

    std::string stamp(const std::string& name) const {
        std::string text = is_bare_name(name) ? name : file_stamp(Look{}.resolve(name));
        for (const fs::path& path : watched_) text += file_stamp(path);
        for (const auto& [path, first] : luts_) {
            if (const std::string now = file_stamp(path); now != first) text += now;
        }
        return text;
    }

    static Message list_looks(const std::string& current) {
        std::set<fs::path> folders = {config_folder() / "looks"};
        if (!is_bare_name(current)) folders.insert(Look{}.resolve(current).parent_path());
        std::set<std::string> files;
        for (const fs::path& folder : folders) {
            std::error_code missing;
            for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
                const std::string extension = lower_case(entry.path().extension().string());
                if (extension == ".toml" || extension == ".ini") files.insert(entry.path().string());
            }
        }
        Message names = shipped_look_names();
        names.insert(names.end(), files.begin(), files.end());
        return names;
    }

    /// In place if it is the user's own look; else under a name that no file has yet.
    std::string save_look(const std::string& current, const std::string& title, const std::string& text) const {
        const fs::path source = Look{}.resolve(current);
        const bool is_own = !is_bare_name(current) && !is_preset_name(source);
        if (is_own && title.empty()) {
            write_file(source, text);
            return current;
        }
        const fs::path folder = is_own ? source.parent_path() : config_folder() / "looks";
        const fs::path path =
            unused_path(folder, title.empty() ? source.stem().string() : file_name_part(title), ".toml");
        Look look = parse_look(text, source, catalog_);
        write_with_folder(path, look.move_to(folder) ? to_toml(look) : text);
        return path.string();
    }

    static fs::path unused_path(const fs::path& folder, const std::string& stem, const std::string& extension) {
        fs::path path = folder / (stem + extension);
        for (int number = 2; fs::exists(path); ++number)
            path = folder / fmt::format("{}-{}{}", stem, number, extension);
        return path;
    }

    std::string screenshot(const Message& asked) const {
        const link::ImageHeader header = link::header_from(asked.at(3));
        const Image pixels = link::image_from(asked.at(4), header.size, header.format);
        std::optional<Image> depth;
        if (!asked.at(5).empty()) depth = link::image_from(asked[5], header.size, PixelFormat::R32f);

        Storage storage{PixelFormat::Rgba32f, Encoding::scene_linear()};
        if (asked[2] == ".png") {
            storage.format = header.format == PixelFormat::Rgba8 ? PixelFormat::Rgba8 : PixelFormat::Rgba16;
            storage.encoding = header.encoding;
            if (header.encoding.transfer == Transfer::ScRgb)
                storage.encoding = {Transfer::Pq, Primaries::Rec2020, header.encoding.white_luminance};
        }
        Picture picture{recoded(pixels, header.encoding, storage.encoding, storage.format), storage.encoding};
        if (picture.encoding.transfer == Transfer::Pq) picture.encoding = Encoding::hdr10();

        const fs::path folder = Look{}.resolve(asked[1]);
        std::error_code ignored;
        fs::create_directories(folder, ignored);
        const std::time_t now = std::time(nullptr);
        std::tm local{};
        std::array<char, 32> time{};
        std::strftime(time.data(), time.size(), "%Y-%m-%d-%H%M%S", localtime_r(&now, &local));
        const fs::path path = unused_path(folder, fmt::format("{}-{}", game_, time.data()), asked[2]);
        write_picture(path, picture, depth ? &*depth : nullptr);
        return path.string();
    }

    const std::string& requested_look_;
    LocalServices& services_;
    Catalog catalog_ = built_in_effects();
    std::string game_;
    std::set<fs::path> watched_;
    /// With their stamps when first asked for. The overlay can name one that the look's file does not.
    std::map<fs::path, std::string> luts_;
};

}  // namespace

GameServer::GameServer(std::string look) : look_(std::move(look)), acceptor_([this] { accept_games(); }) {}

GameServer::~GameServer() {
    listener_.close();
    acceptor_.join();
    for (const link::Channel& channel : channels_) channel.close();
}

void GameServer::accept_games() {
    while (auto channel = listener_.accept()) {
        ++games_seen_;
        threads_.emplace_back([this, &kept = channels_.emplace_back(std::move(*channel))] { serve(kept); });
    }
}

void GameServer::serve(const link::Channel& channel) {
    try {
        Conversation conversation(look_, services_);
        while (const auto asked = channel.receive()) {
            Message reply = {"ok"};
            try {
                std::ranges::move(conversation.answer(*asked), std::back_inserter(reply));
            } catch (const std::exception& error) {
                reply = {"error", error.what()};
            }
            channel.send(reply);
        }
    } catch (const std::bad_alloc&) {
        channel.close();
    }
    ++games_gone_;
}

}  // namespace gloam::cli
