// Each curve takes light that is not negative, and gives display-linear light.
// A row vector times mat3(...) applies the matrix as it is written here, row by row.

vec3 curve_clamp(vec3 color) {
    return color;
}

// Reinhard et al. 2002, equation 4, on luminance.
vec3 curve_reinhard(vec3 color) {
    float level = luminance(color);
    return color * ((1.0 + level * params.per_white_squared) / (1.0 + level));
}

// Narkowicz, "ACES Filmic Tone Mapping Curve", 2016.
vec3 curve_aces_narkowicz(vec3 x) {
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

// Stephen Hill's fit of the ACES reference rendering and output transforms.
vec3 curve_aces_hill(vec3 color) {
    vec3 x = color * mat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
    vec3 fitted = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
    return fitted * mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}

// Hable, "Filmic Tonemapping Operators", 2010; tonemap.cpp prepares the coefficients.
vec3 curve_hable(vec3 x) {
    return x * (params.numerator.x * x + params.numerator.y) /
           (x * (params.denominator.x * x + params.denominator.y) + params.denominator.z);
}

// Sobotka's AgX: desaturate, take 16.5 stops through a sigmoid, and resaturate. The sigmoid is Wrensch's
// polynomial fit, whose result is encoded for a 2.2 display.
vec3 curve_agx(vec3 color) {
    const mat3 inset = mat3(0.842479062, 0.078433600, 0.079223745,
                            0.042328242, 0.878468636, 0.079166127,
                            0.042375655, 0.078433600, 0.879142974);
    const mat3 outset = mat3(1.196879005, -0.098020881, -0.099029744,
                             -0.052896852, 1.151903130, -0.098961177,
                             -0.052971636, -0.098043450, 1.151073673);
    vec3 x = saturate((log2(max(color * inset, 1e-10)) + 12.47393) / 16.5);
    vec3 encoded = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(encoded * outset, 0.0), vec3(2.2));
}

// Khronos PBR Neutral: take away a dielectric's 4% reflection, and compress and desaturate only the highlights.
vec3 curve_pbr_neutral(vec3 color) {
    const float fresnel = 0.04;
    const float knee = 0.8 - fresnel;
    const float desaturation = 0.15;
    float low = min(min3(color), 2.0 * fresnel);
    color -= low - low * low / (4.0 * fresnel);
    float peak = max(max3(color), knee);
    float new_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return new_peak * mix(vec3(1.0), color / peak, 1.0 / (desaturation * (peak - new_peak) + 1.0));
}

// What an HDR display adds: the light above white, eased in, and then bent to fit `room`.
vec3 highlights(vec3 color) {
    vec3 over = max(color - 1.0, 0.0);
    if (options.is_clamp) return min(over, params.room);
    vec3 eased = over * over / (over + 1.0);
    return params.room * eased / (eased + params.room);
}

vec3 tonemap(vec3 color) {
    color = clamp(color, 0.0, 1e9);
    vec3 mapped = saturate(params.gain * options.curve(color));
    return options.has_headroom ? mapped + highlights(params.gain * color) : mapped;
}
