// Preloaded for a screen of 30 bits. Mesa 22's lavapipe hands X every image as one of 24 bits, which X then refuses.

#include <dlfcn.h>
#include <xcb/xproto.h>

xcb_void_cookie_t xcb_put_image(xcb_connection_t* connection, uint8_t format, xcb_drawable_t drawable,
                                xcb_gcontext_t gc, uint16_t width, uint16_t height, int16_t x, int16_t y,
                                uint8_t left_pad, uint8_t, uint32_t bytes, const uint8_t* data) {
    typeof(xcb_put_image)* put = dlsym(dlopen("libxcb.so.1", RTLD_LAZY), "xcb_put_image");
    return put(connection, format, drawable, gc, width, height, x, y, left_pad, 30, bytes, data);
}
