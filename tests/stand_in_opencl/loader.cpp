// A stand-in for libOpenCL.so.1 over the real one. Its devices call themselves accelerators, and allow each kernel
// smaller groups than they allow in general, as a GPU does with a kernel that needs many registers.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <dlfcn.h>

namespace {

constexpr size_t most_threads = 48;

void* real_symbol(const char* name) {
    static void* const loader = dlopen(REAL_LOADER, RTLD_NOW | RTLD_LOCAL);
    return dlsym(loader, name);
}

} // namespace

#define REAL(name) reinterpret_cast<decltype(&(name))>(real_symbol(#name))

/// The dynamic linker asks the resolver where the function is.
#define PASS_ON(name)                                                                                                  \
    extern "C" decltype(&(name)) resolve_##name() {                                                                    \
        return REAL(name);                                                                                             \
    }                                                                                                                  \
    decltype(name) name __attribute__((ifunc("resolve_" #name))); /* NOLINT(bugprone-macro-parentheses) */

PASS_ON(clGetPlatformIDs)
PASS_ON(clGetDeviceIDs)
PASS_ON(clCreateContext)
PASS_ON(clReleaseContext)
PASS_ON(clCreateCommandQueue)
PASS_ON(clReleaseCommandQueue)
PASS_ON(clCreateBuffer)
PASS_ON(clReleaseMemObject)
PASS_ON(clEnqueueWriteBuffer)
PASS_ON(clEnqueueReadBuffer)
PASS_ON(clEnqueueCopyBuffer)
PASS_ON(clCreateProgramWithSource)
PASS_ON(clBuildProgram)
PASS_ON(clGetProgramBuildInfo)
PASS_ON(clReleaseProgram)
PASS_ON(clCreateKernel)
PASS_ON(clReleaseKernel)
PASS_ON(clSetKernelArg)
PASS_ON(clFinish)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size, void* param_value,
                       size_t* param_value_size_ret) {
    const cl_int status =
        REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value, param_value_size_ret);
    if (param_name == CL_DEVICE_TYPE && param_value != nullptr) {
        *static_cast<cl_device_type*>(param_value) = CL_DEVICE_TYPE_ACCELERATOR;
    }
    return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel /*kernel*/, cl_device_id /*device*/, cl_kernel_work_group_info param_name,
                                size_t /*size*/, void* param_value, size_t* /*size_ret*/) {
    *static_cast<size_t*>(param_value) = most_threads;
    return param_name == CL_KERNEL_WORK_GROUP_SIZE ? CL_SUCCESS : CL_INVALID_VALUE;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t* global_work_offset, const size_t* global_work_size,
                              const size_t* local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event* event_wait_list, cl_event* event) {
    if (*local_work_size > most_threads) {
        return CL_INVALID_WORK_GROUP_SIZE;
    }
    return REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset, global_work_size,
                                        local_work_size, num_events_in_wait_list, event_wait_list, event);
}
