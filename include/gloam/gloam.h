/* gloam's C API, in plain C99 so that any engine or language can bind it. docs/embedding.md is its guide, and gloam.hpp
 * is the same API for C++.
 *
 * Errors: a function that can fail returns NULL on success, and otherwise an error that the caller frees. Nothing is
 * printed, nothing ends the process, and a call that fails changes nothing.
 * Ownership: what a function hands out is the caller's, to free with the matching function, which accepts NULL. gloam
 * keeps no pointer that it was given.
 * Threads: any thread may call. Calls that take the same object must not overlap, unless all of them take it as const.
 * Structures: start from zeros, since a zero is each member's default. */
#ifndef GLOAM_H
#define GLOAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <vulkan/vulkan_core.h>

#define GLOAM_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* As in "0.2.0". */
GLOAM_API const char* gloam_version(void);

typedef struct gloam_error gloam_error;

/* The file, the place and the cause, in one line for a person. It lasts as long as the error. */
GLOAM_API const char* gloam_error_message(const gloam_error* error);
GLOAM_API void gloam_error_free(gloam_error* error);

/* ---- Looks ---- */

typedef struct gloam_look gloam_look;

/* One key of one effect. It serves every look that has the same effects in the same order. */
typedef struct gloam_parameter {
    uint32_t effect;
    uint32_t key;
} gloam_parameter;

/* 64 hexadecimal digits and a terminator. */
#define GLOAM_HASH_SIZE 65

/* Loads a shipped look by name, a .toml look, or a ReShade .ini preset. */
GLOAM_API gloam_error* gloam_look_load(const char* name_or_path, gloam_look** look);
/* Reads a look's text. `origin` names it in messages, and the files that it uses are beside that path. May be NULL. */
GLOAM_API gloam_error* gloam_look_parse(const char* toml, const char* origin, gloam_look** look);
GLOAM_API gloam_error* gloam_look_copy(const gloam_look* look, gloam_look** copy);
GLOAM_API void gloam_look_free(gloam_look* look);

/* `name` is EFFECT.KEY, as in "bloom.intensity"; EFFECT is an effect's name or type, or "blend#2". */
GLOAM_API gloam_error* gloam_look_find(const gloam_look* look, const char* name, gloam_parameter* parameter);
/* Sets a number, a flag (0 or 1), a pair or a colour. */
GLOAM_API gloam_error* gloam_look_set(gloam_look* look, gloam_parameter parameter, const float* values, size_t count);
GLOAM_API gloam_error* gloam_look_set_named(gloam_look* look, const char* name, const float* values, size_t count);
/* Sets any key as --set does: a choice, a file, a region, or a key of the look itself such as "look.opacity". */
GLOAM_API gloam_error* gloam_look_set_text(gloam_look* look, const char* name, const char* value);

/* Makes a look whose numbers are `amount` of the way, 0 to 1, between those of two looks with the same effects. */
GLOAM_API gloam_error* gloam_look_blend(const gloam_look* from, const gloam_look* to, float amount, gloam_look** blend);

/* The size that the effects work at, whatever the frame's; zeros if the look sets none. */
GLOAM_API VkExtent2D gloam_look_resolution(const gloam_look* look);

/* SHA-256 of all that decides the picture, the contents of the look's files included. */
GLOAM_API gloam_error* gloam_look_hash(const gloam_look* look, char hash[GLOAM_HASH_SIZE]);

/* ---- Frames ---- */

/* What an image's numbers mean. */
typedef enum gloam_encoding {
    GLOAM_ENCODING_DEFAULT, /* linear for floats, and sRGB for integers */
    GLOAM_ENCODING_SRGB,
    GLOAM_ENCODING_LINEAR, /* Rec.709; 1 is diffuse white */
    GLOAM_ENCODING_HDR10,  /* PQ, Rec.2020 */
    GLOAM_ENCODING_HLG,    /* Rec.2020 */
    GLOAM_ENCODING_SCRGB
} gloam_encoding;

typedef struct gloam_color_format {
    VkFormat format;
    gloam_encoding encoding;
    float white_luminance; /* cd/m^2 of diffuse white; by default 100 for sRGB, 1000 for linear, and otherwise 203 */
    float peak_luminance;  /* cd/m^2 that a tone mapper reaches on an HDR display; by default 1000 */
} gloam_color_format;

typedef struct gloam_camera {
    float vertical_fov; /* degrees; by default 60 */
    float near_plane;   /* metres; by default 0.1 */
    float far_plane;    /* metres, where the sky begins; by default 1000 */
    /* By columns; the camera looks along -Z with +Y up. Only regions in world space need it. */
    float view_from_world[16];
} gloam_camera;

/* ---- Pixels in memory ---- */

/* Rows from the top, in R8G8B8A8_UNORM or _SRGB, R16G16B16A16_UNORM or _SFLOAT, or R32G32B32A32_SFLOAT. */
typedef struct gloam_pixels {
    uint32_t width;
    uint32_t height;
    const void* input;
    gloam_color_format input_format;
    size_t input_stride;              /* bytes from row to row; by default there is no padding */
    void* output;                     /* it may be the input; alpha is kept */
    gloam_color_format output_format; /* by default the input's */
    size_t output_stride;
    /* These are optional, and have no padding. */
    const float* depth;   /* distance along the view axis, in metres */
    const float* normals; /* this and the next two are as in gloam_frame, with four floats a pixel */
    const float* albedo;
    const float* volumetric_light;
    gloam_camera camera;
    double time; /* seconds */
} gloam_pixels;

/* Applies a look to a still picture, on a device that it opens and closes: the one that GLOAM_DEVICE names, or else
 * the fastest. */
GLOAM_API gloam_error* gloam_apply(const gloam_look* look, const gloam_pixels* pixels);

/* ---- In a Vulkan renderer ---- */

typedef struct gloam_renderer gloam_renderer;

/* Vulkan 1.0 or later, with shaderStorageImageWriteWithoutFormat enabled. It must outlive the renderer. */
typedef struct gloam_device {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
} gloam_device;

typedef enum gloam_depth {
    GLOAM_DEPTH_NONE,
    GLOAM_DEPTH_METRES,  /* along the view axis */
    GLOAM_DEPTH_RAW,     /* a perspective depth buffer: 0 at the near plane, 1 at the far one */
    GLOAM_DEPTH_REVERSED /* the same with 1 at the near plane */
} gloam_depth;

/* Where it says that a pixel is interface, which stays untouched and out of metering. */
typedef enum gloam_ui_mask { GLOAM_UI_MASK_NONE, GLOAM_UI_MASK_ALPHA, GLOAM_UI_MASK_IMAGE } gloam_ui_mask;

typedef enum gloam_output {
    GLOAM_OUTPUT_STORAGE,  /* another image than the input, with storage usage, in the general layout */
    GLOAM_OUTPUT_IN_PLACE, /* the input itself, with storage and transfer destination usage, in the general layout */
    GLOAM_OUTPUT_COPY      /* any image with transfer destination usage, in any layout; _SRGB formats need this */
} gloam_output;

/* What stays the same from frame to frame. */
typedef struct gloam_renderer_info {
    uint32_t width;
    uint32_t height;
    uint32_t input_width; /* of the inputs, if they are drawn at the look's resolution; by default the output's */
    uint32_t input_height;
    gloam_color_format input_format;
    gloam_color_format output_format; /* by default the input's */
    gloam_output output;
    bool keep_alpha; /* otherwise the output's is 1 */
    gloam_depth depth;
    uint32_t depth_width; /* by default the input's */
    uint32_t depth_height;
    gloam_ui_mask ui_mask;
    bool has_normals;
    bool has_albedo;
    bool has_volumetric_light;
    uint32_t frames_in_flight; /* up to 64; by default 3 */
    const char* cache_folder;  /* for compiled shaders; by default the user's cache, and "" keeps none */
} gloam_renderer_info;

/* A two-dimensional view of one level and layer, without multisampling. gloam leaves the image in this layout. */
typedef struct gloam_image {
    VkImage image;
    VkImageView view;
    VkImageLayout layout;
} gloam_image;

/* Inputs need sampled usage. Those that gloam_renderer_info did not promise are ignored. */
typedef struct gloam_frame {
    gloam_image color;
    gloam_image depth;
    gloam_image ui_mask;          /* 1 in the first channel marks interface */
    gloam_image normals;          /* unit vectors in view space */
    gloam_image albedo;           /* linear */
    gloam_image volumetric_light; /* the part of `color` that fog scatters in, in the same units */
    gloam_image output;
    gloam_camera camera;
    double time; /* seconds; adaptation goes by its change since the frame before */
    bool cut;    /* forget earlier frames, so that exposure and focus settle at once */
} gloam_frame;

/* Compiles the look and allocates all that it needs. It submits nothing, so it can run beside the frame's thread. */
GLOAM_API gloam_error* gloam_renderer_create(const gloam_device* device, const gloam_look* look,
                                             const gloam_renderer_info* info, gloam_renderer** renderer);
/* Its frames must have finished on the device. */
GLOAM_API void gloam_renderer_free(gloam_renderer* renderer);

/* What the look leaves out for lack of an image, one line each. It lasts as long as the renderer. */
GLOAM_API const char* gloam_renderer_notes(const gloam_renderer* renderer);

/* Takes the look's numbers for the following frames, and compiles nothing. It fails if the look has another structure,
 * which needs a new renderer. */
GLOAM_API gloam_error* gloam_renderer_update(gloam_renderer* renderer, const gloam_look* look);

/* Records one frame outside any render pass, with barriers against all work before and after it. It changes the bound
 * compute pipeline, its descriptor set and the push constants. Submit every recorded frame, in order, to one queue.
 * `number` gets the frame's number, counted from 1, and may be NULL. */
GLOAM_API gloam_error* gloam_renderer_record(gloam_renderer* renderer, VkCommandBuffer commands,
                                             const gloam_frame* frame, uint64_t* number);
/* Says that this frame and all before it have finished on the device, which lets more be recorded. */
GLOAM_API void gloam_renderer_finished(gloam_renderer* renderer, uint64_t number);

#ifdef __cplusplus
}
#endif

#endif
