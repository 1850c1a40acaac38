#include "base/file.hpp"

#include "base/text.hpp"
#include "support/device_test.hpp"

namespace gloam::test {
namespace {
using testing::HasSubstr;

TEST(File, AMissingOneSuggestsItsNeighbour) {
    const ScratchFolder folder;
    folder.write("grade.toml", "");
    EXPECT_THAT(error_of([&] { read_file(folder / "grdae.toml"); }),
                HasSubstr("no such file; did you mean 'grade.toml'?"));
    EXPECT_THAT(error_of([&] { read_file(folder.path()); }), HasSubstr("is a folder"));
}

TEST(File, WritingReplacesWholeAndLeavesNothingElse) {
    const ScratchFolder folder;
    folder.write("a", "a long old text");
    std::filesystem::create_symlink(folder / "a", folder / "link");
    folder.write("link", "new");
    EXPECT_EQ(read_file(folder / "a"), "new");
    EXPECT_THAT(error_of([&] { folder.write("no/folder", ""); }), HasSubstr("cannot write: No such file"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

TEST(Text, SuggestsOnlyNearNames) {
    const std::vector<std::string> names = {"bloom", "ambient_occlusion", "tonemap"};
    EXPECT_EQ(suggestion("ToneMap", names), "; did you mean 'tonemap'?");
    EXPECT_EQ(suggestion("occlusion", names), "; did you mean 'ambient_occlusion'?");
    EXPECT_EQ(suggestion("zebra", names), "");
    EXPECT_EQ(suggestion_or_list("zebra", names), "; expected one of bloom, ambient_occlusion, tonemap");
}

}  // namespace
}  // namespace gloam::test
