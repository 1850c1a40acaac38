gloam_library(gpu PUBLIC gloam_graph)
gloam_headers(gloam_gpu PUBLIC vulkan/vulkan_core.h)
target_compile_definitions(gloam_gpu PUBLIC VK_NO_PROTOTYPES)
