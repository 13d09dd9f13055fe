using Microsoft.AspNetCore.Builder;
using Microsoft.Extensions.DependencyInjection;
using Parcels.Tracker;

var builder = WebApplication.CreateBuilder(args);
builder.Services.AddControllers();
builder.Services.AddSingleton<ScanFeed>();
builder.Services.AddSingleton<LookupLog>();
builder.Services.AddScoped<LiveMap>();

var app = builder.Build();
app.MapControllers();
app.Run();
