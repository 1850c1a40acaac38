#include "graph/loop_rotation.hpp"

#include <gtest/gtest.h>

namespace gloam::test {
namespace {

TEST(LoopRotation, MovesTheTestToTheEndOnAProcessorAndKeepsTheLines) {
    const std::string loop = "{\nfor (int i = 0; i < f(n); ++i) {\n    x += i;  // }\n}\n}";
    EXPECT_EQ(with_loops_for(DeviceProfile::cpu(), loop),
              "{\n{ int i = 0; if (i < f(n)) do {\n    x += i;  // }\n} while (++i, i < f(n)); }\n}");
    EXPECT_EQ(with_loops_for(DeviceProfile::gpu(), loop), loop);
}

TEST(LoopRotation, LeavesWhatItCannotReadForCertain) {
    for (const char* text :
         {"{ [[unroll]] for (int i = 0; i < 4; ++i) {} }", "{ for (int i = 0; i < n; ++i) BODY }",
          "{ for (int i = 0;  // first\n i < n; ++i) {} }", "{ for (HEAD) {} }",
          "{ for (; i < n;) {\n#if A\n}\n#else\n}\n#endif\n}", "{ for (; i < n;) {", "{ for (", "{ for"}) {
        EXPECT_EQ(with_loops_for(DeviceProfile::cpu(), text), text);
    }
}

}  // namespace
}  // namespace gloam::test
