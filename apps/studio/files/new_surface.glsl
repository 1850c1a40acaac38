/* gloam
purpose = "Settles dust on what faces up."
stage = "surface"

params.dust = { default = [0.42, 0.38, 0.32], help = "Its colour." }
params.amount = { default = 0.6, range = [0, 1], help = "How much there is on level ground." }
*/

// Save this file, and the studio shows the change.
void surface(inout Surface s) {
    float cover = params.amount * smoothstep(0.2, 0.9, s.normal.y);
    s.base_color = mix(s.base_color, params.dust, cover);
    s.roughness = mix(s.roughness, 1.0, cover);
    s.metallic *= 1.0 - cover;
}
