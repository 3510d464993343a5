# motecrypt export library --schemes ecdh:P-256 --cpu cortex-m0plus --out mc
# cmake -B build --toolchain mc/toolchain.cmake && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(node LANGUAGES C)

add_subdirectory(mc)

add_executable(node.elf main.c board.c)
target_compile_options(node.elf PRIVATE -Os -Wall -Wextra)
target_link_options(node.elf PRIVATE -nostdlib -T ${CMAKE_CURRENT_SOURCE_DIR}/link.ld)
target_link_libraries(node.elf PRIVATE motecrypt gcc)
