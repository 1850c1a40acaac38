#pragma once

#include "host/local_services.hpp"
#include "host/processor.hpp"

namespace gloam::sample {

/// Writes courtyard.toml and facility.toml with their models, and returns the first one's path.
/// A file that is there already may have been edited, and is left as it is.
std::filesystem::path write_demo(const std::filesystem::path& folder);

/// The courtyard with its depth, exposed, in half floats.
Frame render_demo(OwnDevice& device, LocalServices& services, Extent size, int samples);

}  // namespace gloam::sample
