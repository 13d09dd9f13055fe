using System;

namespace Parcels.Tracker;

/// <summary>Announces each scan of a parcel.</summary>
public sealed class ScanFeed
{
    public event Action<string>? Scanned;

    public void Publish(string parcel) => Scanned?.Invoke(parcel);
}

/// <summary>The positions shown to one visitor.</summary>
public sealed class LiveMap : IDisposable
{
    private readonly ScanFeed _feed;

    public LiveMap(ScanFeed feed)
    {
        _feed = feed;
        _feed.Scanned += parcel => Latest = parcel;
    }

    public string? Latest { get; private set; }

    public void Dispose() => _feed.Scanned -= parcel => Latest = parcel;
}
