// Colour models. This file compiles as GLSL and, through models.cpp, as C++. Hues are in turns, from red.

// Ottosson's Oklab, from and to linear Rec.709.
vec3 oklab_from_rgb(vec3 rgb) {
    vec3 cones = vec3(dot(rgb, vec3(0.4122214708f, 0.5363325363f, 0.0514459929f)),
                      dot(rgb, vec3(0.2119034982f, 0.6806995451f, 0.1073969566f)),
                      dot(rgb, vec3(0.0883024619f, 0.2817188376f, 0.6299787005f)));
    vec3 roots = cones * pow(max(abs(cones), 1e-20f), vec3(-2.0f / 3.0f));
    return vec3(dot(roots, vec3(0.2104542553f, 0.7936177850f, -0.0040720468f)),
                dot(roots, vec3(1.9779984951f, -2.4285922050f, 0.4505937099f)),
                dot(roots, vec3(0.0259040371f, 0.7827717662f, -0.8086757660f)));
}

vec3 rgb_from_oklab(vec3 lab) {
    vec3 roots = lab.x + lab.y * vec3(0.3963377774f, -0.1055613458f, -0.0894841775f) +
                 lab.z * vec3(0.2158037573f, -0.0638541728f, -1.2914855480f);
    vec3 cones = roots * roots * roots;
    return vec3(dot(cones, vec3(4.0767416621f, -3.3077115913f, 0.2309699292f)),
                dot(cones, vec3(-1.2684380046f, 2.6097574011f, -0.3413193965f)),
                dot(cones, vec3(-0.0041960863f, -0.7034186147f, 1.7076147010f)));
}

vec3 oklab_from_oklch(vec3 lch) {
    float angle = 6.28318530718f * lch.z;
    return vec3(lch.x, lch.y * cos(angle), lch.y * sin(angle));
}

// The hexagonal hue (0 for greys), the chroma and the largest channel.
vec3 hcv_from_rgb(vec3 rgb) {
    float value = max(rgb.x, max(rgb.y, rgb.z));
    float chroma = value - min(rgb.x, min(rgb.y, rgb.z));
    float sector = value == rgb.x ? (rgb.y < rgb.z ? 6.0f : 0.0f) : value == rgb.y ? 2.0f : 4.0f;
    float across = value == rgb.x ? rgb.y - rgb.z : value == rgb.y ? rgb.z - rgb.x : rgb.x - rgb.y;
    return vec3((sector + across / max(chroma, 1e-10f)) * (1.0f / 6.0f), chroma, value);
}

// The fullest colour of a hexagonal hue. Beyond 0 and 1 it is red.
vec3 pure_hue(float hue) {
    vec3 away = abs(6.0f * hue - vec3(3.0f, 2.0f, 4.0f));
    return clamp(vec3(away.x - 1.0f, 2.0f - away.y, 2.0f - away.z), 0.0f, 1.0f);
}

vec3 hsl_from_rgb(vec3 rgb) {
    vec3 hcv = hcv_from_rgb(rgb);
    float lightness = hcv.z - 0.5f * hcv.y;
    return vec3(hcv.x, hcv.y / max(1.0f - abs(2.0f * lightness - 1.0f), 1e-6f), lightness);
}

vec3 rgb_from_hsl(vec3 hsl) {
    return (pure_hue(hsl.x) - 0.5f) * ((1.0f - abs(2.0f * hsl.z - 1.0f)) * hsl.y) + hsl.z;
}
