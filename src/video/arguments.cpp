#include "video/arguments.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/text.hpp"

namespace gloam::video {
namespace {

/// Split at white space, except within quotes.
std::vector<std::string> words_of(std::string_view text) {
    std::vector<std::string> words;
    char quote = 0;
    bool is_in_word = false;
    for (const char letter : text) {
        const bool separates = quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0;
        if (!separates && !is_in_word) words.emplace_back();
        is_in_word = !separates;
        if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
            quote = quote == 0 ? letter : '\0';
        } else if (is_in_word) {
            words.back() += letter;
        }
    }
    if (quote != 0) fail("--ffmpeg-args: a quote is not closed");
    return words;
}

std::string_view unaliased(std::string_view name) {
    const std::map<std::string_view, std::string_view> aliases = {
        {"vcodec", "c:v"}, {"codec:v", "c:v"},  {"acodec", "c:a"},   {"codec:a", "c:a"}, {"codec", "c"},
        {"qscale", "q"},   {"qscale:v", "q:v"}, {"qscale:a", "q:a"}, {"vb", "b:v"},      {"ab", "b:a"},
        {"ar", "ar:a"},    {"ac", "ac:a"},      {"vtag", "tag:v"}};
    const auto found = aliases.find(name);
    return found != aliases.end() ? found->second : name;
}

}  // namespace

Arguments::Arguments(std::string_view text) {
    const std::vector<std::string> words = words_of(text);
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (word->size() < 2 || word->front() != '-')
            fail("--ffmpeg-args: expected an option such as -c:v, not '{}'", *word);
        if (*word == "-y") continue;
        const std::vector<std::string> parts = split(unaliased(std::string_view(*word).substr(1)), ':');
        if (parts.empty() || parts.size() > 2 || (parts.size() == 2 && parts[1] != "v" && parts[1] != "a"))
            fail("--ffmpeg-args: {} may name a stream only as :v or :a", *word);
        Option option{*word, parts.size() == 2 ? parts[1][0] : '\0', parts[0], "1"};
        if (option.name != "an" && option.name != "sn") {
            if (++word == words.end()) fail("--ffmpeg-args: {} needs a value", option.typed);
            option.value = *word;
        }
        options_.push_back(std::move(option));
    }
}

bool Arguments::has(char stream, std::string_view name) const {
    return std::ranges::any_of(options_,
                               [&](const Option& option) { return option.is_for(stream) && option.name == name; });
}

bool Arguments::has_any(char stream) const {
    return std::ranges::contains(options_, stream, &Option::stream);
}

std::vector<std::string> Arguments::take_all(char stream, std::string_view name) {
    std::vector<std::string> values;
    std::erase_if(options_, [&](const Option& option) {
        const bool matches = option.is_for(stream) && option.name == name;
        if (matches) values.push_back(option.value);
        return matches;
    });
    return values;
}

std::string Arguments::take(char stream, std::string_view name) {
    const std::vector<std::string> values = take_all(stream, name);
    return values.empty() ? "" : values.back();
}

void Arguments::apply(char stream, void* object) {
    std::erase_if(options_, [&](const Option& option) {
        const char* name = option.name.c_str();
        if (!option.is_for(stream) ||
            av_opt_find(object, name, nullptr, AV_OPT_FLAG_ENCODING_PARAM, AV_OPT_SEARCH_CHILDREN) == nullptr) {
            return false;
        }
        check(av_opt_set(object, name, option.value.c_str(), AV_OPT_SEARCH_CHILDREN),
              fmt::format("--ffmpeg-args: {} {}", option.typed, option.value));
        return true;
    });
}

void Arguments::require_all_used(std::string_view users) const {
    // Options for sound are moot in a video that has none.
    const auto left = std::ranges::find_if(options_, [](const Option& option) { return option.stream != 'a'; });
    if (left == options_.end()) return;
    fail("--ffmpeg-args: {} is no option of {}; filters, sizes and rates cannot be set here", left->typed, users);
}

const AVCodec& encoder_named(const std::string& name, AVMediaType type) {
    if (name == "copy") fail("--ffmpeg-args: the video cannot be copied, since the look changes it");
    const AVCodec* codec = avcodec_find_encoder_by_name(name.c_str());
    const AVCodecDescriptor* family = avcodec_descriptor_get_by_name(name.c_str());
    if (codec == nullptr && family != nullptr) codec = avcodec_find_encoder(family->id);
    if (codec == nullptr || codec->type != type)
        fail("--ffmpeg-args: FFmpeg has no {} encoder '{}'; see ffmpeg -encoders", av_get_media_type_string(type),
             name);
    return *codec;
}

void configure(AVCodecContext& encoder, Arguments& arguments, char stream) {
    if (const std::string quality = arguments.take(stream, "q"); !quality.empty()) {
        encoder.flags |= AV_CODEC_FLAG_QSCALE;
        check(av_opt_set(&encoder, "global_quality", fmt::format("{}*{}", quality, FF_QP2LAMBDA).c_str(), 0),
              "--ffmpeg-args: -q " + quality);
    }
    arguments.apply(stream, &encoder);
}

}  // namespace gloam::video
