has_navigation = recast[0].found() and recast[1].found() and recast[2].found()
if not has_navigation
  subdir_done()
endif

navigation_needs = [motion_behaviours_dep, scene_dep, visuals_dep]

navigation_lib = shared_library(
  'troupe-navigation',
  'crowd.cpp',
  'ground.cpp',
  'mesh.cpp',
  'meshes.cpp',
  'navigation.cpp',
  'navigation_link.cpp',
  'navigator.cpp',
  'obstacles.cpp',
  'overlay.cpp',
  'query.cpp',
  'tile.cpp',
  'tile_store.cpp',
  'walker.cpp',
  dependencies: [fmt, recast, threads, xxhash] + navigation_needs,
  kwargs: installed_library,
)

navigation_dep = declare_dependency(link_with: navigation_lib, dependencies: navigation_needs)
