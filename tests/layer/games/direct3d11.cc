// The scripted client's scene in Direct3D 11, with reversed Z. MinGW builds it; the extension keeps it from the tools
// that read the rest of the source, which have no Windows headers.

#include <d3d11.h>
#include <d3dcompiler.h>

#include <cstdlib>
#include <string_view>
#include <vector>

#include "layer/client/scene.hpp"

namespace {
using namespace gloam::client;

constexpr int width = 640;
constexpr int height = 400;

constexpr std::string_view shaders = R"(
void place(float3 at : POSITION, float3 color : COLOR, out float4 position : SV_Position, out float3 passed : COLOR) {
    position = float4(at, 1);
    passed = color;
}
float4 paint(float4 position : SV_Position, float3 color : COLOR) : SV_Target { return float4(color, 1); })";

struct Vertex {
    std::array<float, 3> position;
    std::array<float, 3> color;
};

void check(HRESULT result) {
    if (FAILED(result)) std::exit(1);
}

ID3DBlob* compile(const char* entry, const char* profile) {
    ID3DBlob* code = nullptr;
    check(D3DCompile(shaders.data(), shaders.size(), nullptr, nullptr, nullptr, entry, profile, 0, 0, &code, nullptr));
    return code;
}

// The objects live as long as the program.
void bind_scene(ID3D11Device* device, ID3D11DeviceContext* context) {
    std::vector<Vertex> vertices;
    for (const Box& box : scene_boxes) {
        const float depth = near_plane * (far_plane - box.metres) / (box.metres * (far_plane - near_plane));
        for (const auto [x, y] : {std::pair(0, 1), {2, 1}, {0, 3}, {0, 3}, {2, 1}, {2, 3}}) {
            vertices.push_back({{2 * box.edges[x] - 1, 1 - 2 * box.edges[y], depth}, box.color});
        }
    }
    const UINT stride = sizeof(Vertex);
    const UINT offset = 0;
    const D3D11_BUFFER_DESC description{static_cast<UINT>(stride * vertices.size()), D3D11_USAGE_IMMUTABLE,
                                        D3D11_BIND_VERTEX_BUFFER};
    const D3D11_SUBRESOURCE_DATA data{vertices.data()};
    ID3D11Buffer* buffer = nullptr;
    check(device->CreateBuffer(&description, &data, &buffer));
    context->IASetVertexBuffers(0, 1, &buffer, &stride, &offset);
    context->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);

    ID3DBlob* place = compile("place", "vs_4_0");
    ID3DBlob* paint = compile("paint", "ps_4_0");
    const D3D11_INPUT_ELEMENT_DESC elements[] = {{"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 0},
                                                 {"COLOR", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, 12}};
    ID3D11InputLayout* layout = nullptr;
    ID3D11VertexShader* vertex = nullptr;
    ID3D11PixelShader* pixel = nullptr;
    check(device->CreateInputLayout(elements, 2, place->GetBufferPointer(), place->GetBufferSize(), &layout));
    check(device->CreateVertexShader(place->GetBufferPointer(), place->GetBufferSize(), nullptr, &vertex));
    check(device->CreatePixelShader(paint->GetBufferPointer(), paint->GetBufferSize(), nullptr, &pixel));
    context->IASetInputLayout(layout);
    context->VSSetShader(vertex, nullptr, 0);
    context->PSSetShader(pixel, nullptr, 0);

    const D3D11_DEPTH_STENCIL_DESC reversed{TRUE, D3D11_DEPTH_WRITE_MASK_ALL, D3D11_COMPARISON_GREATER};
    ID3D11DepthStencilState* test = nullptr;
    check(device->CreateDepthStencilState(&reversed, &test));
    context->OMSetDepthStencilState(test, 0);
    const D3D11_VIEWPORT viewport{0, 0, width, height, 0, 1};
    context->RSSetViewports(1, &viewport);
}

}  // namespace

int main() {
    HWND window = CreateWindowA("static", "gloam test", WS_POPUP | WS_VISIBLE, 0, 0, width, height, nullptr, nullptr,
                                nullptr, nullptr);
    const DXGI_SWAP_CHAIN_DESC chain{.BufferDesc = {width, height, {}, DXGI_FORMAT_R8G8B8A8_UNORM},
                                     .SampleDesc = {1},
                                     .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                     .BufferCount = 1,
                                     .OutputWindow = window,
                                     .Windowed = TRUE};
    IDXGISwapChain* swapchain = nullptr;
    ID3D11Device* device = nullptr;
    ID3D11DeviceContext* context = nullptr;
    check(D3D11CreateDeviceAndSwapChain(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                        &chain, &swapchain, &device, nullptr, &context));

    const D3D11_TEXTURE2D_DESC buffer{
        width, height, 1, 1, DXGI_FORMAT_D32_FLOAT, {1}, D3D11_USAGE_DEFAULT, D3D11_BIND_DEPTH_STENCIL};
    ID3D11Texture2D* color = nullptr;
    ID3D11Texture2D* depth = nullptr;
    ID3D11RenderTargetView* color_view = nullptr;
    ID3D11DepthStencilView* depth_view = nullptr;
    check(swapchain->GetBuffer(0, IID_PPV_ARGS(&color)));
    check(device->CreateTexture2D(&buffer, nullptr, &depth));
    check(device->CreateRenderTargetView(color, nullptr, &color_view));
    check(device->CreateDepthStencilView(depth, nullptr, &depth_view));
    bind_scene(device, context);

    const float sky[] = {0.4f, 0.6f, 0.8f, 1};
    for (MSG message{}; message.message != WM_KEYDOWN || message.wParam != VK_ESCAPE;) {
        if (PeekMessageA(&message, nullptr, 0, 0, PM_REMOVE)) {
            DispatchMessageA(&message);
            continue;
        }
        context->OMSetRenderTargets(1, &color_view, depth_view);
        context->ClearRenderTargetView(color_view, sky);
        context->ClearDepthStencilView(depth_view, D3D11_CLEAR_DEPTH, 0, 0);
        context->Draw(6 * scene_boxes.size(), 0);
        check(swapchain->Present(0, 0));
        Sleep(20);
    }
}
