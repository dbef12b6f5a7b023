has_particles = false
