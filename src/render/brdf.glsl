// glTF's reflectance model: GGX with height-correlated Smith masking (Heitz 2014), and Schlick's Fresnel term.
// `alpha` is the square of the roughness.

// The cross product keeps its digits where 1 - cos^2 would not, which smooth surfaces need.
float ggx_distribution(vec3 normal, vec3 halfway, float alpha) {
    vec3 sine = cross(normal, halfway);
    float cosine = dot(normal, halfway) * alpha;
    float root = alpha / (dot(sine, sine) + cosine * cosine);
    return root * root / pi;
}

// Masking and shadowing, over 4 n.v n.l.
float ggx_visibility(float n_v, float n_l, float alpha) {
    float square = alpha * alpha;
    return 0.5 / max(n_l * sqrt(mix(n_v * n_v, 1.0, square)) + n_v * sqrt(mix(n_l * n_l, 1.0, square)), 1e-8);
}

float schlick_weight(float cosine) {
    float rest = 1.0 - saturate(cosine);
    return rest * rest * rest * rest * rest;
}
