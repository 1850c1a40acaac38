#pragma once

#include "studio.hpp"
#include "ui/inspector_panel.hpp"

namespace gloam::studio {

/// The pixel inspector, the scopes and the time of each pass.
class Measures {
public:
    void draw(Studio& studio);

private:
    ui::Readout readout_ = ui::Readout::Ev100;
    ScopeKind scope_ = ScopeKind::Waveform;
};

}  // namespace gloam::studio
