#pragma once

#include "engine/backends/gpu/shared_library.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

namespace dyadic::gpu {

inline constexpr const char* opencl_library = "libOpenCL.so.1";

/// The entry points of the ICD loader.
struct OpenClApi {
    SharedLibrary library{std::vector<std::string>{opencl_library}};
    DYADIC_IMPORT(get_platform_ids, clGetPlatformIDs);
    DYADIC_IMPORT(get_device_ids, clGetDeviceIDs);
    DYADIC_IMPORT(get_device_info, clGetDeviceInfo);
    DYADIC_IMPORT(create_context, clCreateContext);
    DYADIC_IMPORT(release_context, clReleaseContext);
    DYADIC_IMPORT(create_queue, clCreateCommandQueue);
    DYADIC_IMPORT(release_queue, clReleaseCommandQueue);
    DYADIC_IMPORT(create_buffer, clCreateBuffer);
    DYADIC_IMPORT(release_buffer, clReleaseMemObject);
    DYADIC_IMPORT(write_buffer, clEnqueueWriteBuffer);
    DYADIC_IMPORT(read_buffer, clEnqueueReadBuffer);
    DYADIC_IMPORT(copy_buffer, clEnqueueCopyBuffer);
    DYADIC_IMPORT(create_program, clCreateProgramWithSource);
    DYADIC_IMPORT(build_program, clBuildProgram);
    DYADIC_IMPORT(get_build_info, clGetProgramBuildInfo);
    DYADIC_IMPORT(release_program, clReleaseProgram);
    DYADIC_IMPORT(create_kernel, clCreateKernel);
    DYADIC_IMPORT(get_kernel_limit, clGetKernelWorkGroupInfo);
    DYADIC_IMPORT(release_kernel, clReleaseKernel);
    DYADIC_IMPORT(set_argument, clSetKernelArg);
    DYADIC_IMPORT(enqueue_kernel, clEnqueueNDRangeKernel);
    DYADIC_IMPORT(finish, clFinish);
};

} // namespace dyadic::gpu
