// The other LUT formats. OpenColorIO gives a chain of operations, which is sampled into curves and a cube.

#include <OpenColorIO/OpenColorIO.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/temporary_folder.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "io/luts/formats.hpp"

namespace gloam::luts {
namespace {
namespace fs = std::filesystem;
namespace ocio = OCIO_NAMESPACE;

using Steps = std::span<const ocio::ConstTransformRcPtr>;

/// A chain that is not a cube already gets at least this many points a side.
constexpr int baked_cube_size = 65;

/// OpenColorIO reads only files, and expands variables in their names. It gets a copy of the bytes that were checked.
class PrivateCopy {
public:
    PrivateCopy(std::string_view bytes, const std::string& extension)
        : path(fs::absolute(folder.path()) / ("lut" + extension)) {
        write_file(path, bytes);
    }
    ~PrivateCopy() { ocio::ClearAllCaches(); }

    TemporaryFolder folder;
    fs::path path;
};

/// CTF can name other files, and an entity could spell that. OpenColorIO tries CTF whatever the extension.
void refuse_references(const std::string& bytes, const fs::path& path) {
    std::string text = lower_case(bytes);
    std::erase(text, '\0');  // UTF-16
    for (const std::string_view markup : {"<reference", "<!entity"}) {
        std::size_t at = text.find(markup);
        // Metadata may have longer names, such as ReferenceSpace.
        while (at != std::string::npos && std::isalpha(static_cast<unsigned char>(text[at + markup.size()])) != 0)
            at = text.find(markup, at + 1);
        if (at == std::string::npos) continue;
        fail("{}:{}: a LUT cannot refer to other files or define entities; put everything in the one file",
             path.string(), 1 + std::count(text.begin(), text.begin() + at, '\n'));
    }
}

/// OpenColorIO misreads a byte-order mark, lines that end in CR alone, and blanks at a line's end.
std::string trimmed_lines(std::string_view text) {
    std::string trimmed;
    trimmed.reserve(text.size());
    for (const char letter : with_plain_lines(text)) {
        if (letter == '\n') trimmed.erase(trimmed.find_last_not_of(" \t") + 1);
        trimmed += letter;
    }
    return trimmed;
}

ocio::ConstProcessorRcPtr processor_of(Steps steps) {
    const auto group = ocio::GroupTransform::Create();
    for (const auto& step : steps) group->appendTransform(step->createEditableCopy());
    return ocio::Config::CreateRaw()->getProcessor(group);
}

LutTable sampled(LutTable table, Steps steps) {
    ocio::PackedImageDesc pixels(table.entries.data(), std::ssize(table.entries), 1, 3);
    processor_of(steps)->getOptimizedCPUProcessor(ocio::OPTIMIZATION_LOSSLESS)->apply(pixels);
    return mapped(std::move(table),
                  [](glm::vec3 x) { return glm::mix(glm::clamp(x, -1e30f, 1e30f), glm::vec3(0), glm::isnan(x)); });
}

/// The entries along a step's axis; 0 if it is no table over 0 to 1.
int table_size(const ocio::ConstTransformRcPtr& step) {
    if (step->getDirection() != ocio::TRANSFORM_DIR_FORWARD) return 0;
    if (const auto cube = ocio::DynamicPtrCast<const ocio::Lut3DTransform>(step)) return cube->getGridSize();
    const auto curves = ocio::DynamicPtrCast<const ocio::Lut1DTransform>(step);
    return curves && !curves->getInputHalfDomain() ? curves->getLength() : 0;
}

bool is_straight(const ocio::ConstTransformRcPtr& step) {
    return step->getTransformType() == ocio::TRANSFORM_TYPE_MATRIX ||
           step->getTransformType() == ocio::TRANSFORM_TYPE_RANGE;
}

/// The inputs that rising `steps` take to 0 and to 1, by bisection.
LutTable domain_before_table(Steps steps) {
    const auto processor = processor_of(steps)->getOptimizedCPUProcessor(ocio::OPTIMIZATION_LOSSLESS);
    const auto crossing = [&](int channel, auto is_above) {
        double low = -65504;
        double high = 65504;
        for (int i = 0; i < 60; ++i) {
            const double middle = (low + high) / 2;
            glm::vec3 color(static_cast<float>(middle));
            processor->applyRGB(&color.r);
            (is_above(color[channel]) ? high : low) = middle;
        }
        return static_cast<float>(std::abs(high) < 1e-9 ? 0 : high);
    };
    LutTable domain;
    for (int channel = 0; channel < 3; ++channel) {
        domain.low[channel] = crossing(channel, [](float y) { return y > 0; });
        domain.high[channel] = crossing(channel, [](float y) { return y >= 1; });
        if (domain.low[channel] >= domain.high[channel]) return {};
    }
    return domain;
}

/// Sizes are multiples of the chain's own table, so that its entries are hit exactly.
LutTable curves_of(Steps chain, std::size_t count) {
    const auto table = static_cast<std::size_t>(std::ranges::find_if(chain, table_size) - chain.begin());
    const bool has_domain = table > 0 && table <= count && table < chain.size();
    const LutTable domain = has_domain ? domain_before_table(chain.first(table)) : LutTable();
    const Steps steps = chain.first(count);
    const int cells = table < count ? std::clamp(table_size(chain[table]), 2, max_curve_size) - 1 : 1;
    const bool is_exact =
        count - std::ranges::count_if(steps, is_straight) == (table < count ? 1 : 0) && (table < chain.size());
    const int size = 1 + cells * (is_exact ? 1 : (max_curve_size - 1) / cells);
    return sampled(identity_curves(size, domain.low, domain.high), steps);
}

LutTable cube_of(Steps steps, const LutTable& curves) {
    const int own_size = std::min(table_size(steps.front()), max_cube_size);
    if (own_size > 1) {
        const int cells = own_size - 1;
        return sampled(identity_cube(steps.size() == 1 ? own_size : 1 + cells * ((baked_cube_size - 2) / cells + 1)),
                       steps);
    }
    glm::vec3 low(0);
    glm::vec3 high(1);
    for (const glm::vec3 entry : curves.entries) {
        low = glm::min(low, entry);
        high = glm::max(high, entry);
    }
    return sampled(identity_cube(baked_cube_size, low, high), steps);
}

std::vector<ocio::ConstTransformRcPtr> chain_in(const fs::path& path) {
    const auto file = ocio::FileTransform::Create();
    file->setSrc(path.c_str());
    file->setInterpolation(ocio::INTERP_BEST);
    const auto group = ocio::Config::CreateRaw()->getProcessor(file)->createGroupTransform();
    std::vector<ocio::ConstTransformRcPtr> chain;
    for (int i = 0; i < group->getNumTransforms(); ++i) {
        const ocio::TransformRcPtr step = group->getTransform(i);
        const auto grade = ocio::DynamicPtrCast<ocio::CDLTransform>(step);
        chain.push_back(step);
        if (!grade || grade->getDirection() != ocio::TRANSFORM_DIR_FORWARD || grade->getSat() == 1) continue;
        // Apart from its saturation, a CDL is three curves, which are too steep near black for a cube.
        const auto saturation = ocio::CDLTransform::Create();
        saturation->setStyle(grade->getStyle());
        saturation->setSat(grade->getSat());
        grade->setSat(1);
        chain.push_back(saturation);
    }
    return chain;
}

std::vector<std::string> extensions(int count, const char* (*extension_at)(int)) {
    std::vector<std::string> all;
    for (int i = 0; i < count; ++i) {
        const std::string extension = std::string(".") + extension_at(i);
        if (!std::ranges::contains(all, extension)) all.push_back(extension);
    }
    return all;
}

}  // namespace

std::vector<std::string> opencolorio_reads() {
    return extensions(ocio::FileTransform::GetNumFormats(), ocio::FileTransform::GetFormatExtensionByIndex);
}

std::vector<std::string> opencolorio_writes() {
    std::vector<std::string> all = extensions(ocio::Baker::getNumFormats(), ocio::Baker::getFormatExtensionByIndex);
    std::erase(all, ".spi1d");  // it cannot hold a cube
    return all;
}

Lut parse_with_opencolorio(std::string bytes, const fs::path& path) {
    const bool is_binary = bytes.contains('\0');
    if (!is_binary) bytes = trimmed_lines(bytes);
    refuse_references(bytes, path);
    const PrivateCopy copy(bytes, lower_case(path.extension().string()));
    try {
        const std::vector<ocio::ConstTransformRcPtr> chain = chain_in(copy.path);
        std::size_t count = 0;
        while (count < chain.size() && !processor_of({&chain[count], 1})->hasChannelCrosstalk()) ++count;
        Lut lut;
        if (count > 0) lut.curves = curves_of(chain, count);
        if (count < chain.size()) lut.cube = cube_of(Steps(chain).subspan(count), lut.curves);
        return chain.empty() ? Lut{identity_curves(2)} : lut;
    } catch (const ocio::Exception& error) {
        std::string cause = joined(split(error.what(), '\n'), " ");
        // What comes before this says only that other formats failed too.
        if (const std::size_t own = cause.find("failed with: "); own != std::string::npos)
            cause.erase(0, cause.find(' ', own + 7) + 1);
        for (std::size_t at = 0; (at = cause.find(copy.path.string())) != std::string::npos;)
            cause.replace(at, copy.path.string().size(), path.filename().string());
        fail("{}: {}", path.string(), cause);
    } catch (const std::exception& error) {
        // Some of its readers take memory for any size that a file states.
        fail("{}: the LUT is damaged or too large ({})", path.string(), error.what());
    }
}

std::string opencolorio_text(const LutTable& cube, const fs::path& path) {
    try {
        const auto transform = ocio::Lut3DTransform::Create(cube.size);
        transform->setInterpolation(ocio::INTERP_TETRAHEDRAL);
        for (int i = 0; const glm::vec3 entry : cube.entries) {
            transform->setValue(i % cube.size, i / cube.size % cube.size, i / cube.size / cube.size, entry.r, entry.g,
                                entry.b);
            ++i;
        }
        const auto config = ocio::Config::Create();
        for (const std::string_view name : {"input", "output"}) {
            const auto space = ocio::ColorSpace::Create();
            space->setName(std::string(name).c_str());
            if (name == "output") space->setTransform(transform, ocio::COLORSPACE_DIR_FROM_REFERENCE);
            config->addColorSpace(space);
        }
        int format = 0;
        while (lower_case(path.extension().string()).substr(1) != ocio::Baker::getFormatExtensionByIndex(format))
            ++format;

        const auto baker = ocio::Baker::Create();
        baker->setConfig(config);
        baker->setFormat(ocio::Baker::getFormatNameByIndex(format));
        baker->setInputSpace("input");
        baker->setTargetSpace("output");
        baker->setCubeSize(cube.size);
        std::ostringstream text;
        baker->bake(text);
        return text.str();
    } catch (const ocio::Exception& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

}  // namespace gloam::luts
