find_package(Vulkan REQUIRED)
gloam_library(gpu PUBLIC gloam_graph Vulkan::Headers)
target_compile_definitions(gloam_gpu PUBLIC VK_NO_PROTOTYPES)
