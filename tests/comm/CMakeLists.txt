gol_unit_test(placement test_placement.c)
# Two ranks are each other's neighbour twice; five crowd a small machine, and so wait in the other way.
gol_unit_test(team test_team.c RANKS 2 5)

gol_test_program(team_probe team_probe.c)
gol_python_test(launch test_launch.py LABELS mpi ENVIRONMENT TEAM_PROBE=$<TARGET_FILE:team_probe>)
gol_python_test(resume_hint test_resume_hint.py LABELS mpi)

if(GOL_WITH_MPI)
  gol_test_program(test_own_communicator test_own_communicator.c)
  gol_test(own_communicator LABELS mpi COMMAND ${GOL_MPIEXEC} -n 3 $<TARGET_FILE:test_own_communicator>)
endif()
