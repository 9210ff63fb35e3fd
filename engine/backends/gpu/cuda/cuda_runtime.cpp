#include "engine/backends/gpu/cuda/cuda_runtime.h"

#include "engine/backends/gpu/cuda/runtime_compiler.h"
#include "engine/backends/gpu/shared_library.h"
#include "engine/backends/gpu/staging.h"
#include "engine/core/error.h"
#include "kernels/embedded.h"

#include <cuda.h>
#include <fmt/core.h>

#include <array>
#include <bit>
#include <map>

namespace dyadic::gpu {
namespace {

struct CudaApi {
    SharedLibrary library{cuda_library};
    DYADIC_IMPORT(init, cuInit);
    DYADIC_IMPORT(driver_version, cuDriverGetVersion);
    DYADIC_IMPORT(error_text, cuGetErrorString);
    DYADIC_IMPORT(count_devices, cuDeviceGetCount);
    DYADIC_IMPORT(get_device, cuDeviceGet);
    DYADIC_IMPORT(get_name, cuDeviceGetName);
    DYADIC_IMPORT(total_memory, cuDeviceTotalMem);
    DYADIC_IMPORT(get_attribute, cuDeviceGetAttribute);
    DYADIC_IMPORT(retain_context, cuDevicePrimaryCtxRetain);
    DYADIC_IMPORT(release_context, cuDevicePrimaryCtxRelease);
    DYADIC_IMPORT(push_context, cuCtxPushCurrent);
    DYADIC_IMPORT(pop_context, cuCtxPopCurrent);
    DYADIC_IMPORT(memory_info, cuMemGetInfo);
    DYADIC_IMPORT(allocate, cuMemAlloc);
    DYADIC_IMPORT(free, cuMemFree);
    DYADIC_IMPORT(upload, cuMemcpyHtoD);
    DYADIC_IMPORT(download, cuMemcpyDtoH);
    DYADIC_IMPORT(allocate_locked, cuMemAllocHost);
    DYADIC_IMPORT(free_locked, cuMemFreeHost);
    DYADIC_IMPORT(start_upload, cuMemcpyHtoDAsync);
    DYADIC_IMPORT(start_download, cuMemcpyDtoHAsync);
    DYADIC_IMPORT(copy, cuMemcpyDtoD);
    DYADIC_IMPORT(load_module, cuModuleLoadData);
    DYADIC_IMPORT(unload_module, cuModuleUnload);
    DYADIC_IMPORT(get_function, cuModuleGetFunction);
    DYADIC_IMPORT(launch, cuLaunchKernel);
    DYADIC_IMPORT(synchronize, cuStreamSynchronize);

    void check(CUresult result, std::string_view action) const {
        if (result != CUDA_SUCCESS) {
            const char* text = nullptr;
            error_text(result, &text);
            throw DeviceError(fmt::format("CUDA error {} while {}: {}", static_cast<int>(result), action,
                                          text != nullptr ? text : "unknown"));
        }
    }

    CUdevice device(std::size_t index) const {
        CUdevice handle = 0;
        check(get_device(&handle, static_cast<int>(index)), "finding the device");
        return handle;
    }

    int attribute(CUdevice handle, CUdevice_attribute which) const {
        int value = 0;
        check(get_attribute(&value, which, handle), "describing the device");
        return value;
    }

    /// 90 for compute capability 9.0.
    int architecture(CUdevice handle) const {
        return 10 * attribute(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
               attribute(handle, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    }

    DeviceInfo describe(std::size_t index) const {
        const CUdevice handle = device(index);
        std::array<char, 256> name{};
        std::size_t bytes = 0;
        check(get_name(name.data(), name.size() - 1, handle), "describing the device");
        check(total_memory(&bytes, handle), "describing the device");
        const int sm = architecture(handle);
        int version = 0;
        check(driver_version(&version), "asking for the driver's version");
        return {fmt::format("cuda:{}", index),
                "cuda",
                name.data(),
                true,
                bytes,
                fmt::format("{}.{}", sm / 10, sm % 10),
                fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10)};
    }
};

CUdeviceptr address(DeviceMemory memory, std::uint64_t offset = 0) {
    return std::bit_cast<CUdeviceptr>(memory) + offset;
}

/// All work goes to the default stream of the device's primary context, where copies and kernels keep their order.
class CudaRuntime final : public GpuRuntime {
public:
    explicit CudaRuntime(std::size_t index) {
        api_.check(api_.init(0), "starting the driver");
        handle_ = api_.device(index);
        info_ = api_.describe(index);
        limits_ = {kernels::cuda_group_bits, api_.attribute(handle_, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
                   info_.memory_bytes};
        api_.check(api_.retain_context(&context_, handle_), "creating a context");
        // This kernel is optional, so a card that its fatbin does not cover leaves the work to the host.
        const std::string_view extra = kernels::fatbin(kernels::p_value_module);
        limits_.has_p_values =
            !extra.empty() && call([&] { return api_.load_module(&p_value_module_, extra.data()); }) == CUDA_SUCCESS;
    }

    ~CudaRuntime() override {
        call([&] {
            api_.synchronize(nullptr);
            if (room_ != nullptr) {
                api_.free_locked(room_);
            }
            for (const auto& [type, module] : modules_) {
                api_.unload_module(module);
            }
            return limits_.has_p_values ? api_.unload_module(p_value_module_) : CUDA_SUCCESS;
        });
        api_.release_context(handle_);
    }

    const DeviceInfo& device() const override { return info_; }
    DeviceLimits limits() const override { return limits_; }

    std::uint64_t free_memory() override {
        std::size_t free = 0;
        std::size_t total = 0;
        api_.check(call([&] { return api_.memory_info(&free, &total); }), "asking for the free memory");
        return free;
    }

    DeviceMemory allocate(std::uint64_t bytes) override {
        CUdeviceptr memory = 0;
        const CUresult result = call([&] { return api_.allocate(&memory, bytes); });
        if (result == CUDA_ERROR_OUT_OF_MEMORY) {
            return nullptr;
        }
        api_.check(result, "allocating");
        return std::bit_cast<DeviceMemory>(memory);
    }

    void release(DeviceMemory memory) noexcept override {
        call([&] {
            api_.synchronize(nullptr); // queued kernels may still use it
            return api_.free(address(memory));
        });
    }

    void upload(const void* source, DeviceMemory target, std::uint64_t offset, std::uint64_t bytes) override {
        if (!is_staged(bytes)) {
            api_.check(call([&] { return api_.upload(address(target, offset), source, bytes); }), "uploading");
            return;
        }
        const auto start = [&](const std::byte* part, std::uint64_t first, std::uint64_t length) {
            api_.check(call([&] { return api_.start_upload(address(target, offset + first), part, length, nullptr); }),
                       "uploading");
        };
        Staging{static_cast<std::byte*>(room_), start, [this] { synchronize(); }}.upload(
            static_cast<const std::byte*>(source), bytes);
    }

    void download(DeviceMemory source, std::uint64_t offset, void* target, std::uint64_t bytes) override {
        if (!is_staged(bytes)) {
            api_.check(call([&] { return api_.download(target, address(source, offset), bytes); }), "downloading");
            return;
        }
        const auto start = [&](std::byte* part, std::uint64_t first, std::uint64_t length) {
            api_.check(
                call([&] { return api_.start_download(part, address(source, offset + first), length, nullptr); }),
                "downloading");
        };
        Staging{static_cast<std::byte*>(room_), start, [this] { synchronize(); }}.download(
            static_cast<std::byte*>(target), bytes);
    }

    void copy(DeviceMemory source, std::uint64_t source_offset, DeviceMemory target, std::uint64_t target_offset,
              std::uint64_t bytes) override {
        api_.check(
            call([&] { return api_.copy(address(target, target_offset), address(source, source_offset), bytes); }),
            "copying");
    }

    void launch(ElementType module, const std::string& name, std::uint64_t groups,
                std::span<const Argument> arguments) override {
        CUfunction function = find_function(module, name);
        std::vector<std::uint64_t> values(arguments.size());
        std::vector<void*> pointers(arguments.size());
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            values[i] = address(arguments[i].memory, arguments[i].number);
            pointers[i] = &values[i];
        }
        const CUresult result = call([&] {
            return api_.launch(function, static_cast<unsigned>(groups), 1, 1, 1U << limits_.group_bits, 1, 1, 0,
                               nullptr, pointers.data(), nullptr);
        });
        api_.check(result, "launching " + name);
    }

    void synchronize() override {
        api_.check(call([&] { return api_.synchronize(nullptr); }), "waiting for the device");
    }

private:
    /// Runs `body` with the context current on this thread, and puts back whichever was before.
    template <class Body>
    CUresult call(const Body& body) noexcept {
        if (const CUresult pushed = api_.push_context(context_); pushed != CUDA_SUCCESS) {
            return pushed;
        }
        const CUresult result = body();
        CUcontext popped = nullptr;
        api_.pop_context(&popped);
        return result;
    }

    /// Locks the room at the first large transfer. A system that allows no locked memory leaves all to the driver.
    bool is_staged(std::uint64_t bytes) {
        return bytes >= Staging::least_bytes &&
               (room_ != nullptr ||
                call([&] { return api_.allocate_locked(&room_, 2 * Staging::half_bytes); }) == CUDA_SUCCESS);
    }

    CUmodule load(ElementType type) {
        CUmodule module = nullptr;
        const std::string_view fatbin = kernels::fatbin(static_cast<int>(type));
        // It fails for a card that it does not cover, and for a driver older than the toolkit that made it.
        const CUresult loaded = fatbin.empty() ? CUDA_ERROR_NO_BINARY_FOR_GPU
                                               : call([&] { return api_.load_module(&module, fatbin.data()); });
        if (loaded == CUDA_ERROR_OUT_OF_MEMORY) {
            api_.check(loaded, "loading the kernels");
        }
        if (loaded != CUDA_SUCCESS) {
            int driver_version = 0;
            api_.check(api_.driver_version(&driver_version), "asking for the driver's version");
            const std::string image = compile_for_cuda(type, api_.architecture(handle_), driver_version / 1000);
            api_.check(call([&] { return api_.load_module(&module, image.c_str()); }), "loading the kernels");
        }
        return module;
    }

    CUfunction find_function(ElementType type, const std::string& name) {
        if (!modules_.contains(type)) {
            modules_.emplace(type, load(type));
        }
        CUfunction& function = functions_[name];
        if (function == nullptr) {
            CUmodule module = name.starts_with("p_values") ? p_value_module_ : modules_.at(type);
            api_.check(call([&] { return api_.get_function(&function, module, name.c_str()); }), "finding " + name);
        }
        return function;
    }

    CudaApi api_;
    CUdevice handle_ = 0;
    CUcontext context_ = nullptr;
    void* room_ = nullptr; // for Staging
    DeviceInfo info_;
    DeviceLimits limits_;
    std::map<ElementType, CUmodule> modules_;
    CUmodule p_value_module_ = nullptr;
    std::map<std::string, CUfunction> functions_;
};

} // namespace

void list_cuda_devices(BackendInfo& info) {
    const CudaApi api;
    info.library_loaded = true;
    int count = 0;
    api.check(api.init(0), "starting the driver");
    api.check(api.count_devices(&count), "listing the devices");
    for (int index = 0; index < count; ++index) {
        info.devices.push_back(api.describe(index));
    }
    if (count == 0) {
        throw DeviceError("the NVIDIA driver has no device");
    }
}

std::unique_ptr<GpuRuntime> open_cuda_device(std::size_t index) {
    return std::make_unique<CudaRuntime>(index);
}

} // namespace dyadic::gpu
