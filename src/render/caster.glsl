// For shadows of what has holes. A blended surface casts one where it is more than half opaque.

void main() {
    if (surface_here().alpha < (IS_MASKED != 0 ? material.alpha_cutoff : 0.5)) discard;
}
