# Writes OUTPUT, a C++ file whose FUNCTION returns the text of FILES.
set(entries "")
foreach(path IN LISTS FILES)
    file(READ ${path} text)
    get_filename_component(name ${path} NAME)
    string(APPEND entries "        {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.hpp\"
namespace gloam {
std::span<const EmbeddedFile> ${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
}
")
