input_behaviours_lib = shared_library('troupe-input-behaviours', 'input.cpp', dependencies: core_dep)

input_behaviours_dep = declare_dependency(link_with: input_behaviours_lib, dependencies: core_dep)
