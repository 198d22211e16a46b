cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

find_package(bfbench REQUIRED)
add_executable(embed embed.cc)
target_link_libraries(embed PRIVATE bfbench::backends)

# The libraries go into a shared object too.
add_library(plugin MODULE embed.cc)
target_link_libraries(plugin PRIVATE bfbench::backends)
