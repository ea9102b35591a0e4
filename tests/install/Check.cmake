# Installs BUILD, moves the result, and uses the tool and the package from there.
set(work "${BUILD}/install test")
file(REMOVE_RECURSE ${work})

macro(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${work}/first)
file(RENAME ${work}/first ${work}/prefix)
run(${work}/prefix/bin/osgcollide info ${CMAKE_CURRENT_LIST_DIR}/../../data/barrier.osgt)
run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${work}/build -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_PREFIX_PATH=${work}/prefix)
run(${CMAKE_COMMAND} --build ${work}/build)
run(${work}/build/outside)
