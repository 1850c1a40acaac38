#pragma once

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/program.hpp"

namespace gloam::test {

/// A test of commands, in a folder of its own.
class ShellTest : public testing::Test {
protected:
    /// What the commands print. They must all succeed.
    std::string output_of(const std::string& commands) const {
        const Outcome outcome = shell(folder.path(), "set -eo pipefail\n" + commands);
        EXPECT_EQ(outcome.status, 0) << commands << '\n' << outcome.errors;
        return outcome.output;
    }

    /// What the command says as it fails with status 1.
    std::string errors_of(const std::string& command) const {
        const Outcome outcome = shell(folder.path(), command);
        EXPECT_EQ(outcome.status, 1) << command << '\n' << outcome.errors;
        return outcome.errors;
    }

    /// Writes NAME.toml, from the inline tables of its effects.
    void write_look(const std::string& name, const std::string& effects) const {
        folder.write(name + ".toml", "format = 1\neffect = [" + effects + "]");
    }

    ScratchFolder folder;
};

}  // namespace gloam::test
