using System;
using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;
using Microsoft.AspNetCore.Mvc;
using Microsoft.Extensions.Hosting;

namespace Parcels.Tracker;

/// <summary>Remembers when each parcel was last asked for.</summary>
public sealed class LookupLog
{
    private readonly ConcurrentDictionary<string, DateTime> _lastAsked = new();

    public void Note(string parcel) => _lastAsked[parcel] = DateTime.UtcNow;
}

[ApiController]
public sealed class TrackingController(LookupLog log, LiveMap map, IHostApplicationLifetime host) : ControllerBase
{
    [HttpGet("parcels/{parcel}")]
    public async Task<string?> Track(string parcel, CancellationToken aborted)
    {
        log.Note(parcel);
        var either = CancellationTokenSource.CreateLinkedTokenSource(aborted, host.ApplicationStopping);
        await Task.Delay(100, either.Token);
        return map.Latest;
    }
}
