has_particles = get_option('particles').allowed()
if not has_particles
  subdir_done()
endif

particles_needs = [assets_dep, spatial_behaviours_dep, visuals_dep]

particles_lib = shared_library(
  'troupe-particles',
  'birth.cpp',
  'emitters.cpp',
  'kind.cpp',
  'particles.cpp',
  'trail.cpp',
  dependencies: particles_needs,
  kwargs: installed_library,
)

particles_dep = declare_dependency(link_with: particles_lib, dependencies: particles_needs)
