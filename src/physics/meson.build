has_physics = bullet.found()
if not has_physics
  subdir_done()
endif

physics_needs = [
  input_behaviours_dep,
  interaction_behaviours_dep,
  streaming_behaviours_dep,
  visuals_behaviours_dep,
]

physics_lib = shared_library(
  'troupe-physics',
  'body.cpp',
  'character.cpp',
  'characters.cpp',
  'collider.cpp',
  'contacts.cpp',
  'dynamics.cpp',
  'geometry.cpp',
  'joint.cpp',
  'joint_rules.cpp',
  'joints.cpp',
  'missing_ground.cpp',
  'overlay.cpp',
  'physics.cpp',
  'queries.cpp',
  'roster.cpp',
  'shape.cpp',
  'simulation.cpp',
  'simulation_making.cpp',
  'simulation_sync.cpp',
  'solid.cpp',
  'walker.cpp',
  'tie.cpp',
  'vehicle.cpp',
  'vehicle_controls.cpp',
  'vehicles.cpp',
  dependencies: [bullet, fmt] + physics_needs,
  include_directories: private_headers,
  kwargs: installed_library,
)

physics_dep = declare_dependency(link_with: physics_lib, dependencies: physics_needs)
