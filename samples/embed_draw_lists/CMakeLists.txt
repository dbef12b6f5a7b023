cmake_minimum_required(VERSION 3.16)
project(embed_draw_lists CXX)

find_package(troupe REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(embed_draw_lists main.cpp)
target_link_libraries(embed_draw_lists PRIVATE troupe::stock glfw OpenGL::GL)
