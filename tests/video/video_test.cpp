// The ffmpeg and ffprobe programs make the inputs and read the outputs.

#include <netinet/in.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/file.hpp"
#include "support/device_test.hpp"
#include "support/shell_test.hpp"

namespace gloam::test {
namespace {
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string ffmpeg = "ffmpeg -v error -y ";
const std::string lossless = " --ffmpeg-args='-c:v ffv1'";

class Video : public ShellTest {
protected:
    Video() { write_look("empty", ""); }

    /// A moving test card.
    void make(const std::string& name, int frames, const std::string& options,
              const std::string& size = "64x48") const {
        output_of(fmt::format("{}-f lavfi -i testsrc2=s={}:r=10,trim=end_frame={} {} 'file:{}'", ffmpeg, size, frames,
                              options, name));
    }

    /// One frame of one colour, from its codes for Y', Cb and Cr.
    void make_flat(const std::string& name, glm::ivec3 codes, const std::string& format,
                   const std::string& tags) const {
        output_of(fmt::format("{}-f lavfi -i nullsrc=s=64x48,format={},geq={}:{}:{} -frames 1 {} -c:v ffv1 {}", ffmpeg,
                              format, codes.x, codes.y, codes.z, tags, name));
    }

    /// Y', Cb and Cr of the first pixel of a 64x48 video in 4:2:0.
    glm::vec3 codes_of(const std::string& name, int bytes = 1) const {
        const std::string planes = output_of(ffmpeg + "-i " + name + " -frames 1 -f rawvideo -");
        const auto code = [&](int index) {
            const auto byte = [&](int offset) { return static_cast<std::uint8_t>(planes.at(index * bytes + offset)); };
            return bytes == 1 ? byte(0) : byte(0) + 256 * byte(1);
        };
        return {code(0), code(64 * 48), code(64 * 48 * 5 / 4)};
    }

    std::string probe(const std::string& name, const std::string& entries, const std::string& streams = "v") const {
        return output_of(
            fmt::format("ffprobe -v error -select_streams {} -show_entries {} -of csv=p=0 'file:{}' | xargs", streams,
                        entries, name));
    }

    std::string apply(const std::string& words, const std::string& look = "empty") const {
        return output_of(fmt::format("gloam apply --look {}.toml {} 2>&1", look, words));
    }

    std::string refusal(const std::string& words) const { return errors_of("gloam apply --look empty.toml " + words); }
};

// The red of 75% colour bars, as SMPTE RP 219 and BT.801 list it, and by JPEG's formula for full range.
TEST_F(Video, RangeAndMatrixAreRightInBothDirections) {
    struct Case {
        std::string format;
        std::string tags;
        glm::ivec3 codes;
    };
    write_picture(folder / "red1.png",
                  {painted({64, 48}, PixelFormat::Rgba16, [](int, int) { return glm::vec3(0.75f, 0, 0); })});
    for (const auto& [format, tags, codes] :
         {Case{"yuv420p", "-colorspace bt709 -color_range tv", {51, 109, 212}},
          Case{"yuv420p", "-colorspace smpte170m -color_range tv", {65, 100, 212}},
          Case{"yuv420p", "-colorspace bt470bg -color_range pc", {57, 96, 224}},
          Case{"yuv420p10le", "-colorspace bt709 -color_range tv", {204, 435, 848}}}) {
        SCOPED_TRACE(tags);
        const int bytes = format == "yuv420p" ? 1 : 2;
        make_flat("in.mkv", codes, format, tags);
        apply("in.mkv -o %d.png");
        EXPECT_THAT(glm::vec3(read_picture(folder / "1.png").pixels.at(9, 9)),
                    is_near({0.75f, 0, 0}, bytes == 1 ? 0.005f : 0.0015f));
        apply(fmt::format("red%d.png -o out.mkv --ffmpeg-args='-c:v ffv1 -pix_fmt {} {}'", format, tags));
        EXPECT_THAT(codes_of("out.mkv", bytes), is_near(codes, 0));
    }
}

// PQ puts 100 cd/m^2 at 0.5081 and 1000 at 0.7518, which are the 10-bit codes 509 and 723.
TEST_F(Video, Hdr10KeepsItsDepthAndTagsOrIsMappedToSdr) {
    const std::string tags = "stream=codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries";
    make_flat("in.mkv", {509, 512, 512}, "yuv420p10le",
              "-colorspace bt2020nc -color_primaries bt2020 -color_trc smpte2084 -color_range tv");
    write_look("tenfold", "{type = 'exposure', stops = 3.321928}");
    apply("in.mkv -o out.mp4 --validate", "tenfold");
    EXPECT_EQ(probe("out.mp4", tags), "hevc,yuv420p10le,tv,bt2020nc,smpte2084,bt2020\n");
    EXPECT_THAT(codes_of("out.mp4", 2), is_near({723, 512, 512}, 1));

    // 100 of white's 203 cd/m^2 is sRGB 0.730.
    apply("in.mkv -o sdr.mp4 --encoding srgb");
    EXPECT_EQ(probe("sdr.mp4", tags), "h264,yuv420p,tv,bt709,bt709,bt709\n");
    EXPECT_THAT(codes_of("sdr.mp4"), is_near({176, 128, 128}, 1));
}

TEST_F(Video, SoundVariableTimingAndTagsAreKept) {
    make("in.mp4", 12,
         "-f lavfi -i sine=d=2 -vf 'settb=1/1000,setpts=N*N*10+N*40,setsar=4/3' -fps_mode vfr -enc_time_base 1/1000 "
         "-c:a aac "
         "-colorspace bt470bg -color_primaries bt470bg -color_trc gamma28 -metadata title=Dusk");
    apply("in.mp4 -o out.mp4 --ffmpeg-args='-c:v libx264 -preset ultrafast -pix_fmt yuv420p'");
    EXPECT_THAT(probe("out.mp4", "packet=pts_time"), testing::StartsWith("0.000000 0.050000 0.120000 0.210000"));
    const std::string kept =
        "frame=pts_time:stream=sample_aspect_ratio,color_space,color_transfer,color_primaries:format_tags=title";
    EXPECT_EQ(probe("out.mp4", kept), probe("in.mp4", kept));
    const auto sound = [&](const std::string& name) { return output_of(ffmpeg + "-i " + name + " -vn -f framemd5 -"); };
    EXPECT_EQ(sound("out.mp4"), sound("in.mp4"));
    EXPECT_EQ(probe("out.mp4", "stream=profile"), "Constrained Baseline\n");

    EXPECT_THAT(apply("in.mp4 -o out.webm"), HasSubstr("webm cannot hold the aac sound, which is encoded with"));
    EXPECT_EQ(probe("out.webm", "stream=codec_name", "a"), "opus\n");
}

TEST_F(Video, SubtitlesChaptersAndLightLevelsAreKept) {
    folder.write("words.srt", "1\n00:00:00,100 --> 00:00:00,300\nbonsoir\n");
    folder.write("chapters.txt", ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/1000\nSTART=0\nEND=400\ntitle=One\n");
    make("in.mkv", 4,
         "-i words.srt -i chapters.txt -map_chapters 2 -metadata:s:s language=fra -c:v libx265 -pix_fmt yuv420p10le "
         "-color_trc smpte2084 -x265-params max-cll=900,300");
    apply("in.mkv -o out.mkv" + lossless);
    EXPECT_THAT(output_of("ffmpeg -i out.mkv -f srt - 2>&1"),
                AllOf(HasSubstr("00:00:00,100 --> 00:00:00,300\nbonsoir"), HasSubstr("(fra): Subtitle"),
                      HasSubstr(": One"), HasSubstr("MaxCLL=900, MaxFALL=300")));
}

TEST_F(Video, ALookSeesARotatedVideoUpright) {
    make_flat("flat.mkv", {235, 128, 128}, "yuv420p", "");
    output_of(ffmpeg + "-i flat.mkv -qp 0 flat.mp4; " + ffmpeg + "-i flat.mp4 -c copy -metadata:s:v rotate=90 in.mp4");
    write_look("top", "{type = 'tint', color = 0, region = [[0, 0], [1, 0], [1, 0.25], [0, 0.25]]}");
    for (const std::string name : {"out.mp4", "out.mkv"}) {
        apply("in.mp4 -o " + name, "top");
        output_of(fmt::format("{}-i {} shown.png", ffmpeg, name));
        const Image shown = read_picture(folder / "shown.png").pixels;
        ASSERT_EQ(shown.size(), (Extent{48, 64}));
        EXPECT_THAT(mean(shown, {2, 2, 46, 12}), is_near(glm::vec3(0), 0.02f));
        EXPECT_THAT(mean(shown, {2, 20, 46, 62}), is_near(glm::vec3(1), 0.02f));
    }
    EXPECT_EQ(probe("out.mp4", "stream=width:stream_side_data=rotation"), "64,90\n");
}

TEST_F(Video, ChunksGiveTheWholeRunsPixels) {
    make("in.mp4", 60, "-vf 'eq=brightness=0.4*sin(2*t):eval=frame' -g 12");
    write_look("adapting", "{type = 'auto_exposure', speed_up = 4, speed_down = 3}, {type = 'film_grain'}");
    apply("in.mp4 -o whole.mkv" + lossless, "adapting");
    apply("in.mp4 -o a.mkv --frames 1-40" + lossless, "adapting");
    apply("in.mp4 -o b.mkv --frames 41-60" + lossless, "adapting");
    const auto pixels = [&](const std::string& name) { return output_of(ffmpeg + "-i " + name + " -f rawvideo -"); };
    const std::string whole = pixels("whole.mkv");
    EXPECT_EQ(whole.size(), 60 * 64 * 48 * 3 / 2);
    EXPECT_TRUE(pixels("a.mkv") + pixels("b.mkv") == whole);
    EXPECT_THAT(refusal("in.mp4 -o c.mkv --frames 59-63"), HasSubstr("frames 61-63 are missing"));
}

TEST_F(Video, PeakMemoryDoesNotGrowWithLength) {
    // Most of the resident set is libraries, of which the kernel maps more or less as its page cache has them.
    const std::string print_peak_of_own_memory = R"(
        gloam apply in.mp4 -o out.mp4 --look empty.toml --ffmpeg-args='-preset ultrafast' &
        while grep -s RssAnon /proc/$!/status; do sleep 0.005; done | sort -nk2 | awk 'END {print $2}'
        wait $!)";
    // A cold shader cache, or threads that happen to overlap, add to some runs. A leak adds to all.
    const auto kilobytes = [&](int frames) {
        make("in.mp4", frames, "-f lavfi -i sine -shortest -preset ultrafast", "160x90");
        const auto run = [&] { return std::stod(output_of(print_peak_of_own_memory)); };
        return std::min({run(), run(), run()});
    };
    // Keeping one image of each frame would add 50 MB.
    EXPECT_NEAR(kilobytes(1000), kilobytes(100), 4000);
}

TEST_F(Video, ACutFileGivesItsGoodFramesAndFails) {
    make("whole.mp4", 40, "-movflags +faststart -g 5 -bf 0");
    const std::string bytes = read_file(folder / "whole.mp4");
    folder.write("cut.mp4", bytes.substr(0, bytes.size() * 2 / 3));
    EXPECT_THAT(refusal("cut.mp4 -o out.mp4"), HasSubstr("cut.mp4: near frame"));
    EXPECT_THAT(std::stoi(probe("out.mp4", "stream=nb_frames")), AllOf(testing::Gt(15), testing::Lt(40)));
}

TEST_F(Video, AFailedOrStoppedRunLeavesTheOldFile) {
    make("in.mp4", 2000, "-preset ultrafast");
    folder.write("out.mp4", "old");
    folder.write("junk.mp4", "junk");
    EXPECT_THAT(refusal("junk.mp4 -o out.mp4"), HasSubstr("junk.mp4: not an image that gloam reads, nor a video"));
    EXPECT_THAT(refusal("in.mp4 -o ./in.mp4"), HasSubstr("would replace this input"));
    EXPECT_THAT(refusal("in.mp4 -o out.mp4 --ffmpeg-args='-c:v x265'"), HasSubstr("no video encoder 'x265'"));
    EXPECT_THAT(refusal("in.mp4 -o out.mp4 --ffmpeg-args='-vf hflip'"), HasSubstr("-vf is no option of libx264"));
    EXPECT_THAT(refusal("in.mp4 -o out.mp4 --ffmpeg-args='-an other.mp4'"), HasSubstr("not 'other.mp4'"));
    EXPECT_THAT(apply("in.mp4 -o out.mp4 --skip-existing"), HasSubstr("there already"));
    const Outcome stopped = shell(folder.path(), R"(
        exec 3< <(exec gloam apply in.mp4 -o out.mp4 --look empty.toml 2>&1)
        read -r progress <&3; kill $!; wait $!)");
    EXPECT_EQ(stopped.status, 128 + SIGTERM);
    EXPECT_EQ(output_of("cat out.mp4; find . -maxdepth 1 -name '*.part'"), "old");
}

TEST_F(Video, NamesAreOnlyFiles) {
    make("concat:a b|%d.mkv", 3, "");
    apply("'concat:a b|%d.mkv' -o 'pipe:$(é).mov'");
    EXPECT_EQ(probe("pipe:$(é).mov", "stream=nb_frames"), "3\n");

    const int server = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(server, reinterpret_cast<sockaddr*>(&address), size) + listen(server, 1), 0);
    getsockname(server, reinterpret_cast<sockaddr*>(&address), &size);
    const std::string url = fmt::format("http://127.0.0.1:{}/a.ts", ntohs(address.sin_port));
    folder.write("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + url + "\n#EXT-X-ENDLIST\n");
    EXPECT_THAT(refusal(url + " -o out.mkv"), HasSubstr("no such file"));
    EXPECT_THAT(refusal("list.m3u8 -o out.mkv"), HasSubstr("list.m3u8: "));
    EXPECT_THAT(refusal("concat:* -o " + url), HasSubstr("cannot write"));
    EXPECT_EQ(accept(server, nullptr, nullptr), -1);
    close(server);
}

TEST_F(Video, AStillDoesNotLoadFFmpeg) {
    write_picture(folder / "in.png", {Image({8, 8}, PixelFormat::Rgba8)});
    EXPECT_THAT(output_of("LD_DEBUG=files gloam apply in.png -o out.png --look empty.toml 2>&1"),
                AllOf(HasSubstr("libvulkan"), Not(HasSubstr("libavcodec"))));
}

}  // namespace
}  // namespace gloam::test
