// The commands that measure a picture: inspect and scopes.

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "color/transfer.hpp"
#include "grading.hpp"
#include "grading/inspection.hpp"
#include "grading/look_parts.hpp"
#include "graph/builder.hpp"
#include "host/own_inputs.hpp"

namespace gloam::cli {
namespace {

using Json = nlohmann::ordered_json;

std::size_t effects_before(const InspectOptions& options, const Look& look) {
    try {
        return options.after.empty() ? look.effects.size() : count_through(look, options.after);
    } catch (const Error& error) {
        fail("--after {}: {}", options.after, error.what());
    }
}

Inspection inspect_look(const InspectOptions& options, const Look& look, const Frame& frame, glm::ivec2 at) {
    Session session(options.device);
    const ColorFormat output{PixelFormat::Rgba32f, wanted_encoding(options.signal).value_or(Encoding::sdr())};
    const std::size_t count = effects_before(options, look);
    const auto processor =
        session.compile(build_graph(first_effects(look, count), frame.format(output), Probe{count, at}));
    print_notes(processor->plan().graph.notes);
    processor->process(frame);
    session.require_valid();
    return read_inspection(processor->pipeline()).value();
}

/// With the float's shortest digits. JSON has no NaN or infinity, so those become null.
Json number(float value) {
    return std::strtod(fmt::format("{}", value).c_str(), nullptr);
}

Json describe(const Inspection& inspection, int index) {
    const auto list = [](glm::vec3 color) { return Json{number(color.r), number(color.g), number(color.b)}; };
    return {{"rgb", list(inspection.light.at(index))},
            {"srgb", list(srgb_encode(inspection.light.at(index)))},
            {"luminance", number(inspection.luminance(index))},
            {"ev100", number(inspection.ev100(index))}};
}

void print_json(const Inspection& inspection, glm::ivec2 at) {
    Json json = {{"x", at.x}, {"y", at.y}};
    json.update(describe(inspection, Inspection::center));
    json["white_luminance"] = number(inspection.white_luminance);
    json["tone_mapped"] = inspection.is_tone_mapped;
    json["auto_exposure"] = Json::array();
    for (const auto& [label, ev100] : inspection.exposures)
        json["auto_exposure"].push_back({{"name", label}, {"ev100", number(ev100)}});
    for (int i = 0; i < std::ssize(inspection.light); ++i)
        json["pixels"][i / probe_side].push_back(describe(inspection, i));
    fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_grid(std::string_view title, glm::ivec2 at, const std::function<float(int)>& value_of) {
    fmt::print("\n{:<6}", title);
    for (int x = 0; x < probe_side; ++x) fmt::print("{:>10} ", at.x + x - probe_side / 2);
    for (int i = 0; i < probe_side * probe_side; ++i) {
        if (i % probe_side == 0) fmt::print("\n{:>6}", at.y + i / probe_side - probe_side / 2);
        fmt::print("{:>10.4g}{}", value_of(i), i == Inspection::center ? '*' : ' ');
    }
    fmt::print("\n");
}

void print_text(const Inspection& inspection, glm::ivec2 at) {
    const glm::vec3 light = inspection.light[Inspection::center];
    const glm::vec3 codes = 255.0f * srgb_encode(light);
    fmt::print("{},{}: {:.6g} cd/m²{}, EV100 {:.2f}\n", at.x, at.y, inspection.luminance(Inspection::center),
               inspection.is_tone_mapped ? " on the display" : "", inspection.ev100(Inspection::center));
    fmt::print("linear {:.6g} {:.6g} {:.6g}, where 1 is {:.6g} cd/m²; sRGB {:.0f} {:.0f} {:.0f}\n", light.r, light.g,
               light.b, inspection.white_luminance, codes.r, codes.g, codes.b);
    for (const auto& [label, ev100] : inspection.exposures) fmt::print("{} is at EV100 {:.2f}\n", label, ev100);
    for (int channel = 0; const std::string_view name : {"red", "green", "blue"}) {
        print_grid(name, at, [&](int i) { return inspection.light.at(i)[channel]; });
        ++channel;
    }
    print_grid("cd/m²", at, [&](int i) { return inspection.luminance(i); });
    print_grid("EV100", at, [&](int i) { return inspection.ev100(i); });
}

}  // namespace

void inspect(const InspectOptions& options) {
    const Look look = open_look(options.look, options.signal);
    const Frame frame = open_frame(options.frame, look.may_use_depth());
    const Extent size = frame.picture.pixels.size();
    const glm::ivec2 at(options.at.at(0), options.at.at(1));
    if (at.x < 0 || at.y < 0 || at.x >= size.width || at.y >= size.height) {
        fail("--at {},{}: the pixels of {} go from 0,0 to {},{}", at.x, at.y, options.frame.input, size.width - 1,
             size.height - 1);
    }
    const Inspection inspection = effects_before(options, look) == 0
                                      ? inspect_image(frame.picture.pixels, frame.picture.encoding, at)
                                      : inspect_look(options, look, frame, at);
    options.json ? print_json(inspection, at) : print_text(inspection, at);
}

void scopes(const InspectOptions& options) {
    const Storage storage = storage_for(options.output, PixelFormat::Rgba8);
    refuse_to_replace(options.output, {options.frame.input, options.frame.depth, options.frame.ui_mask});
    const Look whole = open_look(options.look, options.signal);
    refuse_to_replace(options.output, files_of(whole));
    const Look look = first_effects(whole, effects_before(options, whole));
    const Frame frame = open_frame(options.frame, look.may_use_depth());
    const Encoding usual = look.effects.empty() ? frame.picture.encoding : Encoding::sdr();
    const Encoding encoding = scope_encoding(wanted_encoding(options.signal).value_or(usual));

    Image signal;
    if (look.effects.empty()) {
        signal = recoded(frame.picture.pixels, frame.picture.encoding, encoding, PixelFormat::Rgba16);
    } else {
        Session session(options.device);
        const auto processor = session.compile(look, frame.format({PixelFormat::Rgba16, encoding}));
        print_notes(processor->plan().graph.notes);
        signal = processor->process(frame).pixels;
        session.require_valid();
    }
    const Image sheet = scope_sheet(signal_of(signal, encoding));
    write_picture(options.output,
                  {recoded(sheet, Encoding::sdr(), storage.encoding, storage.format), storage.encoding});
}

}  // namespace gloam::cli
