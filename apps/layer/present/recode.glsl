// From the game's encoding to the screen's. They differ only on an OwnScreen; otherwise this costs nothing.
layout(constant_id = 0) const int game_transfer = 0;
layout(constant_id = 1) const int screen_transfer = 0;

struct Recoding {
    mat3 primaries;
    float game_white;
    float screen_white;
};

vec4 recoded(vec4 color, Recoding recoding) {
    if (game_transfer == screen_transfer) return color;
    vec3 light = recoding.primaries * transfer_decode(color.rgb, game_transfer, recoding.game_white);
    return vec4(transfer_encode(light, screen_transfer, recoding.screen_white), color.a);
}
