# The build folder holds the exported library, and the files that LiteX writes.
cmake_minimum_required(VERSION 3.21)
project(signer LANGUAGES C ASM)

add_subdirectory(${CMAKE_BINARY_DIR}/mc motecrypt)

add_executable(signer.elf start.S main.c)
target_include_directories(signer.elf PRIVATE ${CMAKE_BINARY_DIR})
target_compile_options(signer.elf PRIVATE -Os -Wall -Wextra)
target_link_options(signer.elf PRIVATE -nostdlib -T ${CMAKE_CURRENT_SOURCE_DIR}/link.ld)
target_link_libraries(signer.elf PRIVATE motecrypt gcc)
add_custom_command(TARGET signer.elf POST_BUILD
    COMMAND ${CMAKE_OBJCOPY} -O binary signer.elf signer.bin)
