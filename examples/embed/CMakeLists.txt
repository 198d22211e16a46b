cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

find_package(bfbench REQUIRED)
add_executable(embed embed.cc)
target_link_libraries(embed PRIVATE bfbench::backends)
