// Real spherical harmonics, three bands, without the Condon-Shortley sign. This file compiles as GLSL and as C++.

// In the order 1; y, z, x; xy, yz, 3zz - 1, xz, xx - yy.
float harmonic(int index, vec3 d) {
    if (index == 0) return 0.28209479f;
    if (index < 4) return 0.48860251f * (index == 1 ? d.y : index == 2 ? d.z : d.x);
    if (index == 6) return 0.31539157f * (3.0f * d.z * d.z - 1.0f);
    if (index == 8) return 0.54627422f * (d.x * d.x - d.y * d.y);
    return 1.09254843f * (index == 4 ? d.x * d.y : index == 5 ? d.y * d.z : d.x * d.z);
}

// What a coefficient of luminance gives to the illuminance of a surface (Ramamoorthi and Hanrahan 2001).
float harmonic_illuminance(int index, vec3 normal) {
    return harmonic(index, normal) * (index == 0 ? 3.14159265f : index < 4 ? 2.09439510f : 0.78539816f);
}
