# How everything is compiled, and the helpers that the parts share.

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
# No NDEBUG: assertions are cheap here, and a wrong state is worse than a restart.
set(CMAKE_C_FLAGS_RELEASE "-O3 -g")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE SCOOT_VERSION="${PROJECT_VERSION}")
# SDL.h would bring in every vector instruction, which takes longer to read than any file of ours.
add_compile_definitions(SDL_DISABLE_IMMINTRIN_H)

# A fused multiply-add rounds differently, and the same inputs must give the same bits on every machine.
# The other two change no result, and let loops vectorise.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)

# Callbacks rarely use all their parameters, and initialisers leave fields zero on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wno-unused-parameter -Wno-missing-field-initializers)
if(SCOOT_STRICT)
    add_compile_options(-Werror)
endif()
if(SCOOT_SANITIZE)
    set(CMAKE_C_FLAGS_RELEASE "-O2 -g")
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow)
    add_compile_options(${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(${sanitizers})
endif()

find_package(PkgConfig REQUIRED)

# Finds libraries by their pkg-config names, as the targets PkgConfig::NAME.
macro(scoot_require)
    foreach(package ${ARGN})
        pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL ${package})
    endforeach()
endmacro()

# One part of the program. It links only the parts that it names, so the linker enforces the layering.
function(scoot_part name)
    cmake_parse_arguments(part "" "" "SOURCES;USES" ${ARGN})
    add_library(${name} STATIC ${part_SOURCES})
    target_link_libraries(${name} PUBLIC ${part_USES})
endfunction()

# A part that is all the C files in a folder and below it, but for those named after WITHOUT.
function(scoot_folder name folder)
    cmake_parse_arguments(part "" "" "SOURCES;USES;WITHOUT" ${ARGN})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.c)
    foreach(file ${part_WITHOUT})
        list(REMOVE_ITEM files ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${file})
    endforeach()
    scoot_part(${name} SOURCES ${files} ${part_SOURCES} USES ${part_USES})
endfunction()

# Makes SYMBOL.c in the current build folder, which holds the files given as a list of `struct embedded_file`.
# They are named by their paths from the folder after FROM, if there is one.
function(scoot_embed symbol)
    cmake_parse_arguments(embed "" FROM "" ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embed_UNPARSED_ARGUMENTS})
    foreach(input ${embed_UNPARSED_ARGUMENTS})
        get_filename_component(name ${input} NAME)
        if(embed_FROM)
            file(RELATIVE_PATH name ${embed_FROM} ${input})
        endif()
        file(SIZE ${input} size)
        file(READ ${input} hex HEX)
        string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
        string(APPEND rows "{\"${name}\", (const unsigned char[]){${bytes}0}, ${size}},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c CONTENT "#include \"proto/base/embedded.h\"
const struct embedded_file ${symbol}[] = {${rows}{0}};
")
endfunction()

# Adds `source` to a part once for each vector width. See proto/base/lanes.h.
function(scoot_lanes part source)
    set(widths 1 4)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        list(APPEND widths 8 16)
        set(flags_8 -mavx2)
        set(flags_16 -mavx512f -mavx512dq -mavx512bw)
    endif()
    get_filename_component(stem ${source} NAME_WE)
    foreach(width ${widths})
        set(objects ${part}_${stem}_${width})
        add_library(${objects} OBJECT ${source})
        target_compile_definitions(${objects} PRIVATE LANES=${width})
        target_compile_options(${objects} PRIVATE ${flags_${width}})
        target_sources(${part} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endforeach()
endfunction()
