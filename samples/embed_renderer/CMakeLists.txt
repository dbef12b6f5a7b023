cmake_minimum_required(VERSION 3.16)
project(embed_renderer CXX)

find_package(troupe REQUIRED COMPONENTS renderer)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(embed_renderer main.cpp)
target_link_libraries(embed_renderer PRIVATE troupe::renderer troupe::stock glfw OpenGL::GL)
