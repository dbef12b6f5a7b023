project('terrain', 'cpp', default_options: ['cpp_std=c++20', 'buildtype=debugoptimized'])

shared_module('terrain', 'terrain.cpp', name_prefix: '', dependencies: dependency('troupe'))
