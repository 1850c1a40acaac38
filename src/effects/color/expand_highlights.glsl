// All channels get one factor, so hues stay. It goes by luminance, so lamps and glints rise and a red wall does not.
vec3 expand_highlights(vec3 color) {
    float level = max(luminance(color), 1e-6);
    float along = saturate((level - params.start) / (1.0 - params.start));
    return color * (1.0 + params.room * along * along * along / level);
}
