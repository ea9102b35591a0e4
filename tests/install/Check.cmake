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
run(${CMAKE_COMMAND} --build ${work}/build --parallel 2)
run(${work}/build/graph_1_1)
run(${work}/build/fixed_names)
run(${work}/build/every_name ${CMAKE_CURRENT_LIST_DIR}/../compatibility/1.0)
run(${work}/build/every_name_1_1 ${CMAKE_CURRENT_LIST_DIR}/../compatibility/1.0 ${work})
run(${work}/build/sensors_1_1)
run(${work}/build/impacts_1_1)
run(${work}/build/response_1_1)
run(${work}/build/bullet_1_1)
run(${work}/build/tracks_1_1 ${work})
run(${work}/build/plans_1_1 ${work})
run(${work}/build/training_1_1 ${work})
run(${work}/build/files_1_1 ${CMAKE_CURRENT_LIST_DIR}/../compatibility/1.0 ${work})

# The library finds its module for CAD wherever the two are moved, and says what is missing without it.
if(EXISTS ${BUILD}/bin/make_cad)
    run(${BUILD}/bin/make_cad ${work})
    run(${work}/prefix/bin/osgcollide info ${work}/mount.step)
    file(GLOB module ${work}/prefix/${LIBDIR}/*osgcollide_cad*)
    file(REMOVE ${module})
endif()
file(TOUCH ${work}/mount.step)
execute_process(COMMAND ${work}/prefix/bin/osgcollide info ${work}/mount.step RESULT_VARIABLE status ERROR_VARIABLE errors)
if(NOT status EQUAL 2 OR NOT errors MATCHES "Open CASCADE.*missing")
    message(FATAL_ERROR "The lack of Open CASCADE was not explained: ${errors}")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Examples.cmake)

# Without OpenSceneGraph the package is not found, and only a caller who requires it fails.
foreach(mode QUIET REQUIRED)
    file(WRITE ${work}/${mode}/CMakeLists.txt "cmake_minimum_required(VERSION 3.16)\nproject(optional NONE)\n"
        "find_package(osgcollide ${mode})\n"
        "if(osgcollide_FOUND OR TARGET osgcollide::osgcollide)\nmessage(FATAL_ERROR found)\nendif()\n"
        "message(STATUS \"Went on without \${osgcollide_CONSIDERED_CONFIGS}\")\n")
    execute_process(COMMAND ${CMAKE_COMMAND} -S ${work}/${mode} -B ${work}/${mode}/build -G ${GENERATOR}
        -Dosgcollide_DIR=${work}/prefix/${LIBDIR}/cmake/osgcollide -DCMAKE_FIND_ROOT_PATH=${work}/nothing
        -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
        RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE errors)
    if(mode STREQUAL QUIET AND (failed OR errors OR NOT output MATCHES "Went on without .*osgcollideConfig"))
        message(FATAL_ERROR "An optional osgcollide was not passed over quietly: ${output}${errors}")
    elseif(mode STREQUAL REQUIRED AND NOT (failed AND errors MATCHES OpenSceneGraph))
        message(FATAL_ERROR "A required osgcollide did not ask for OpenSceneGraph: ${output}${errors}")
    endif()
endforeach()

# The library exports what those programs use, and nothing else but the virtual functions and the types of its classes.
function(list_symbols result)
    execute_process(COMMAND nm --dynamic --demangle ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "[][]" "" text "${text}")
    string(REGEX REPLACE "(^|\n)[0-9a-f ]+ [A-Za-z] " ";" names "${text}")
    list(TRANSFORM names STRIP)
    set(${result} "${names}" PARENT_SCOPE)
endfunction()
list_symbols(exported --defined-only ${work}/prefix/${LIBDIR}/libosgcollide.so)
file(GLOB programs ${work}/build/every_name ${work}/build/*_1_1)
foreach(program IN LISTS programs)
    list_symbols(used --undefined-only ${program})
    list(REMOVE_ITEM exported "" ${used})
endforeach()
list(FILTER exported EXCLUDE REGEX "^(typeinfo|typeinfo name|vtable) for osgcollide::[A-Za-z]+$")
list(FILTER exported EXCLUDE REGEX "^osgcollide::([A-Za-z]+::~|WalkManipulator::handle|Overlay::(traverse|re[a-z]+GLObject))")
list(FILTER exported EXCLUDE REGEX "^(VTT|construction vtable) for osgcollide::WalkManipulator")
list(FILTER exported EXCLUDE REGEX "^osgcollide::(warnOfSkipped|parsePose|isProcedureFile)") # of detail/ForPrograms.h
if(exported)
    message(FATAL_ERROR "Exported, but in no compatibility program: ${exported}")
endif()
